#include "known.h"

#include "../base/text.h"
#include "manner.h"

#include <stdlib.h>
#include <string.h>

/* Within the event that a manner quotes, as in `: main threw Throwable#1`, a comment needs a blank
 * before it. Null if there is none. */
static char *find_comment(char *text) {
    const char *event = strchr(text + strcspn(text, " "), ':');
    char *mark = strchr(text, '#');
    while (mark && event && mark > event && mark[-1] != ' ')
        mark = strchr(mark + 1, '#');
    return mark;
}

/* Splits the line into its pattern, its manner and its comment. Returns whether it has a comment.
 */
static bool split_line(struct known_line *line) {
    char *scratch = copy(line->text);
    char *start = text_squeeze(scratch + (strncmp(scratch, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    char *mark = find_comment(start);
    if (mark)
        *mark = '\0';
    const char *comment = mark ? text_trim(mark + 1) : "";
    char *manner = text_trim(start);
    const char *pattern = strsep(&manner, " ");
    line->pattern = *pattern ? text_clean(pattern, strlen(pattern)) : NULL;
    line->manner = manner ? text_clean(manner, strlen(manner)) : copy("");
    line->comment = text_clean(comment, strlen(comment));
    free(scratch);
    return mark != NULL;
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
        } else if (!manner_is_sound(line->manner)) {
            error = format(
                "%zu: '%s %s' has a space, and no fail, crash, timeout, rejected or flaky after "
                "it; write one pattern a line, and # before a reason",
                known->count, line->pattern, line->manner);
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
        free(known->lines[i].manner);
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
