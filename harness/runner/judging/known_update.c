#include "known_update.h"

#include <stdlib.h>
#include <string.h>

static const char cause_prefix[] = "Cause: ";
static const char no_cause[] = "No reason given yet.";

struct update {
    const struct known *known;
    const struct catalog *catalog;
    const struct standing *standings;
    const struct strings *causes;
    const char *line_end;
    bool *placed; /* For each case: its new line is written. */
    FILE *out;
};

/* Whether an update wrote this heading. Other comments are the user's, and stay. */
static bool is_generated(const char *comment) {
    return strncmp(comment, cause_prefix, strlen(cause_prefix)) == 0 ||
           strcmp(comment, no_cause) == 0;
}

static bool is_blank(const struct known_line *line) {
    return !line->pattern && !strchr(line->text, '#');
}

static void keep_line(const struct update *update, const struct known_line *line) {
    fprintf(update->out, "%s%s", line->text, strchr(line->text, '\n') ? "" : update->line_end);
}

static void print_line(const struct update *update, size_t index, const char *manner,
                       const char *comment) {
    fprintf(update->out, "%s%s%s%s%s%s", update->catalog->cases[index].id, *manner ? "  " : "",
            manner, *comment ? "  # " : "", comment, update->line_end);
}

/* A pattern that is wrong about one of its cases gives way to the ids of the others. A case that
 * now fails differently keeps its place if the user gave the reason, and else moves to its cause.
 */
static void update_line(const struct update *update, const struct known_line *line) {
    const struct catalog *catalog = update->catalog;
    bool *matched = allocate(catalog->case_count, sizeof *matched);
    bool stale = catalog_match(catalog, line->pattern, matched) == 0;
    bool exact = catalog_case(catalog, line->pattern) != NULL;
    for (size_t i = 0; i < catalog->case_count; i++) {
        const struct standing *standing = &update->standings[i];
        bool own = exact || known_find(update->known, i) == line;
        stale |= matched[i] && (standing->passes || (standing->manner && own));
    }
    if (!stale)
        keep_line(update, line);
    for (size_t i = 0; stale && i < catalog->case_count; i++) {
        const struct standing *standing = &update->standings[i];
        if (known_find(update->known, i) != line || standing->passes ||
            (standing->manner && is_generated(line->reason)))
            continue;
        print_line(update, i, standing->manner ? standing->manner : line->manner, line->comment);
        update->placed[i] = true;
    }
    free(matched);
}

static char *heading_of(const struct update *update, size_t cause) {
    return cause ? format("%s%s", cause_prefix, update->causes->items[cause - 1]) : copy(no_cause);
}

static bool awaits_place(const struct update *update, size_t index, size_t cause) {
    const struct standing *standing = &update->standings[index];
    return standing->manner && standing->cause == cause && !update->placed[index];
}

static void print_new_lines(const struct update *update, size_t cause) {
    for (size_t i = 0; i < update->catalog->case_count; i++) {
        if (awaits_place(update, i, cause)) {
            print_line(update, i, update->standings[i].manner, "");
            update->placed[i] = true;
        }
    }
}

/* Prints a generated heading with the patterns below it and the new lines of its cause, or nothing
 * if none is left. Returns the number of lines consumed. */
static size_t update_group(struct update update, size_t start) {
    const struct known *known = update.known;
    const struct known_line *heading = &known->lines[start];
    FILE *whole = update.out;
    struct buffer buffer;
    update.out = buffer_open(&buffer);
    size_t end = start + 1;
    for (; end < known->count && known->lines[end].pattern; end++)
        update_line(&update, &known->lines[end]);
    for (size_t cause = 0; cause <= update.causes->count; cause++) {
        char *wanted = heading_of(&update, cause);
        if (strcmp(wanted, heading->comment) == 0)
            print_new_lines(&update, cause);
        free(wanted);
    }
    char *group = buffer_close(&buffer);
    update.out = whole;
    if (*group || end == start + 1) {
        keep_line(&update, heading);
        fputs(group, whole);
    } else if (end < known->count && is_blank(&known->lines[end])) {
        end++;
    }
    free(group);
    return end - start;
}

static void add_group(const struct update *update, const struct buffer *so_far, size_t cause) {
    bool wanted = false;
    for (size_t i = 0; i < update->catalog->case_count; i++)
        wanted |= awaits_place(update, i, cause);
    if (!wanted)
        return;
    fflush(update->out);
    size_t gap = strlen(update->line_end) + 1;
    bool apart = so_far->size < gap || so_far->text[so_far->size - gap] == '\n';
    char *heading = heading_of(update, cause);
    fprintf(update->out, "%s# %s%s", apart ? "" : update->line_end, heading, update->line_end);
    free(heading);
    print_new_lines(update, cause);
}

char *known_updated(const struct known *known, const struct catalog *catalog,
                    const struct standing *standings, const struct strings *causes) {
    bool crlf = known->count && strstr(known->lines[0].text, "\r\n");
    struct buffer buffer;
    struct update update = {.known = known,
                            .catalog = catalog,
                            .standings = standings,
                            .causes = causes,
                            .line_end = crlf ? "\r\n" : "\n",
                            .placed = allocate(catalog->case_count, sizeof(bool)),
                            .out = buffer_open(&buffer)};
    /* A line that stays in its place must not be added to an earlier group too. */
    for (size_t i = 0; i < catalog->case_count; i++)
        update.placed[i] = known_find(known, i) && !is_generated(known_find(known, i)->reason);
    for (size_t i = 0; i < known->count; i++) {
        const struct known_line *line = &known->lines[i];
        if (line->pattern)
            update_line(&update, line);
        else if (is_generated(line->comment))
            i += update_group(update, i) - 1;
        else
            keep_line(&update, line);
    }
    for (size_t cause = 1; cause <= causes->count; cause++)
        add_group(&update, &buffer, cause);
    add_group(&update, &buffer, 0);
    free(update.placed);
    return buffer_close(&buffer);
}
