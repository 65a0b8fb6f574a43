#include "known.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

static const char new_failures_heading[] = "# No reason given yet.";

/* Splits the line into its pattern and its comment. Returns whether it has a # at all. */
static bool split_line(struct known_line *line) {
    char *scratch = copy(line->text);
    char *start = scratch + (strncmp(scratch, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    char *rest = text_trim(start);
    const char *pattern = text_trim(strsep(&rest, "#"));
    const char *comment = rest ? text_trim(rest) : "";
    line->pattern = *pattern ? text_clean(pattern, strlen(pattern)) : NULL;
    line->comment = text_clean(comment, strlen(comment));
    free(scratch);
    return rest != NULL;
}

static void match_line(struct known *known, const struct catalog *catalog) {
    struct known_line *line = &known->lines[known->count - 1];
    bool *matched = allocate(catalog->case_count, sizeof *matched);
    line->matches = catalog_match(catalog, line->pattern, matched);
    for (size_t i = 0; i < catalog->case_count; i++)
        if (matched[i] && (!known->line_of[i] || !strcmp(line->pattern, catalog->cases[i].id)))
            known->line_of[i] = known->count;
    free(matched);
}

/* Keeps `heading` the text of the comment lines above the current group of patterns. */
static void follow_heading(char **heading, const struct known *known, bool commented) {
    enum {
        REASON_LIMIT = 1000
    };
    const struct known_line *line = &known->lines[known->count - 1];
    bool continues = commented && known->count > 1 && !line[-1].pattern;
    char *joined = format("%s %s", continues ? *heading : "", line->comment);
    free(*heading);
    *heading = text_shorten(text_trim(joined), REASON_LIMIT);
    free(joined);
}

char *known_parse(struct known *known, const struct catalog *catalog, const char *bytes,
                  size_t size) {
    known->line_of = allocate(catalog->case_count, sizeof *known->line_of);
    char *heading = copy("");
    char *error = NULL;
    for (size_t start = 0; start < size && !error;) {
        const char *end = memchr(bytes + start, '\n', size - start);
        size_t length = end ? (size_t)(end - bytes) + 1 - start : size - start;
        known->lines = grow(known->lines, known->count, sizeof *known->lines);
        struct known_line *line = &known->lines[known->count++];
        *line = (struct known_line){.text = must(strndup(bytes + start, length))};
        start += length;
        bool commented = split_line(line);
        const char *carriage_return = strchr(line->text, '\r');
        if (strlen(line->text) != length) {
            error = format("%zu: it holds a NUL byte; save the file as UTF-8", known->count);
        } else if (carriage_return && carriage_return[strspn(carriage_return, "\r\n \t")]) {
            error = format("%zu: a line ends in CR alone; use LF or CRLF", known->count);
        } else if (!line->pattern) {
            follow_heading(&heading, known, commented);
        } else if (strpbrk(line->pattern, " \t")) {
            error = format("%zu: '%s' has a space; write one pattern a line, and # before a reason",
                           known->count, line->pattern);
        } else {
            line->reason = copy(*line->comment ? line->comment : heading);
            match_line(known, catalog);
        }
    }
    free(heading);
    return error;
}

void known_load(struct known *known, const struct catalog *catalog, const char *path) {
    size_t size = 0;
    char *bytes = file_read(path, "a known-failures file", KNOWN_SIZE_LIMIT, &size);
    char *error = known_parse(known, catalog, bytes, size);
    if (error)
        die("%s:%s", path, error);
    free(bytes);
}

void known_free(struct known *known) {
    for (size_t i = 0; i < known->count; i++) {
        free(known->lines[i].text);
        free(known->lines[i].pattern);
        free(known->lines[i].comment);
        free(known->lines[i].reason);
    }
    free(known->lines);
    free(known->line_of);
    *known = (struct known){0};
}

const struct known_line *known_find(const struct known *known, size_t index) {
    return known->line_of && known->line_of[index] ? &known->lines[known->line_of[index] - 1]
                                                   : NULL;
}

static void keep_line(FILE *out, const struct known_line *line, const char *line_end) {
    fprintf(out, "%s%s", line->text, strchr(line->text, '\n') ? "" : line_end);
}

/* A pattern that covers a passing case gives way to the ids of its other cases. */
static void update_line(FILE *out, const struct known_line *line, const struct catalog *catalog,
                        const enum standing *standings, const char *line_end) {
    bool *matched = allocate(catalog->case_count, sizeof *matched);
    bool stale = catalog_match(catalog, line->pattern, matched) == 0;
    for (size_t i = 0; i < catalog->case_count; i++)
        stale |= matched[i] && standings[i] == STANDING_PASSES;
    if (!stale)
        keep_line(out, line, line_end);
    for (size_t i = 0; stale && i < catalog->case_count; i++)
        if (matched[i] && standings[i] != STANDING_PASSES)
            fprintf(out, "%s%s%s%s", catalog->cases[i].id, *line->comment ? "  # " : "",
                    line->comment, line_end);
    free(matched);
}

/* Whether the file ends in the group that an earlier update added. */
static bool ends_with_new_failures(const struct known *known) {
    size_t i = known->count;
    while (i > 0 && known->lines[i - 1].pattern)
        i--;
    return i > 0 && strstr(known->lines[i - 1].text, new_failures_heading);
}

char *known_updated(const struct known *known, const struct catalog *catalog,
                    const enum standing *standings) {
    const char *line_end = known->count && strstr(known->lines[0].text, "\r\n") ? "\r\n" : "\n";
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < known->count; i++) {
        if (known->lines[i].pattern)
            update_line(out, &known->lines[i], catalog, standings, line_end);
        else
            keep_line(out, &known->lines[i], line_end);
    }
    bool headed = ends_with_new_failures(known);
    for (size_t i = 0; i < catalog->case_count; i++) {
        if (standings[i] != STANDING_FAILS || known_find(known, i))
            continue;
        if (!headed)
            fprintf(out, "%s%s%s", known->count ? line_end : "", new_failures_heading, line_end);
        headed = true;
        fprintf(out, "%s%s", catalog->cases[i].id, line_end);
    }
    return buffer_close(&buffer);
}
