#include "leeway.h"

#include <fnmatch.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char copy_prefix[] = "copy-of-";

/* A search for an order of the pattern's lines that gives the actual log. */
struct search {
    const struct pattern *pattern;
    const struct log *actual;
    const struct strings *waived; /* The requirements whose marks count. */
    bool accepts_copies;
    size_t *lines;    /* For each event matched so far, its line of the pattern, */
    bool *literal;    /* and whether it matched that line's own detail. */
    bool *used;       /* For each line. */
    size_t deepest;   /* The most events that were ever matched, */
    bool *used_there; /* and the lines that they used. */
};

static const struct mark *mark_of(const struct search *search, size_t line, enum freedom freedom) {
    for (size_t i = 0; i < search->pattern->mark_count; i++) {
        const struct mark *mark = &search->pattern->marks[i];
        if (mark->line == line && mark->freedom == freedom &&
            strings_have(search->waived, mark->rule))
            return mark;
    }
    return NULL;
}

static bool is_extra(const struct search *search, size_t line) {
    for (size_t i = 0; i < search->pattern->mark_count; i++)
        if (search->pattern->marks[i].line == line &&
            search->pattern->marks[i].freedom == FREEDOM_EXTRA)
            return true;
    return false;
}

static bool may_omit(const struct search *search, size_t line) {
    return is_extra(search, line) || mark_of(search, line, FREEDOM_OPTIONAL);
}

static bool reaches(const struct mark *mark, size_t distance) {
    return mark &&
           (mark->arguments.count == 0 || distance <= strtoul(mark->arguments.items[0], NULL, 10));
}

/* Whether line `second` may happen before the earlier line `first`. */
static bool may_swap(const struct search *search, size_t first, size_t second) {
    if (reaches(mark_of(search, first, FREEDOM_LATER), second - first) ||
        reaches(mark_of(search, second, FREEDOM_EARLIER), second - first))
        return true;
    for (size_t line = first; line <= second; line++)
        if (!mark_of(search, line, FREEDOM_ANY_ORDER))
            return false;
    return true;
}

static bool may_come_next(const struct search *search, size_t line) {
    if (search->used[line] || (is_extra(search, line) && !mark_of(search, line, FREEDOM_EXTRA)))
        return false;
    for (size_t other = 0; other < line; other++)
        if (!search->used[other] && !may_omit(search, other) && !may_swap(search, other, line))
            return false;
    for (size_t other = line + 1; other < search->pattern->log.count; other++)
        if (search->used[other] && !may_swap(search, line, other))
            return false;
    return true;
}

/* The last word of a detail, where the name of an object stands. */
static const char *name_in(const char *detail) {
    const char *space = strrchr(detail, ' ');
    return space ? space + 1 : detail;
}

static const char *actual_name(const struct search *search, size_t event) {
    const char *name = name_in(search->actual->events[event].detail);
    bool copied = search->accepts_copies && strncmp(name, copy_prefix, strlen(copy_prefix)) == 0;
    return copied ? name + strlen(copy_prefix) : name;
}

/* Whether two details differ at most in their names. */
static bool start_alike(const char *a, const char *b) {
    size_t length = (size_t)(name_in(a) - a);
    return length == (size_t)(name_in(b) - b) && strncmp(a, b, length) == 0;
}

/* A departure can shift the numbers of names such as Throwable#2, so those need only correspond. */
static bool is_literally(const struct search *search, size_t line, size_t event) {
    const char *detail = search->pattern->log.events[line].detail;
    const char *wanted = name_in(detail);
    const char *got = actual_name(search, event);
    size_t series = strcspn(wanted, "#\"");
    if (!start_alike(detail, search->actual->events[event].detail))
        return false;
    if (wanted[series] != '#')
        return strcmp(wanted, got) == 0;
    for (size_t i = 0; i < event; i++) {
        const char *before = name_in(search->pattern->log.events[search->lines[i]].detail);
        if (search->literal[i] &&
            (strcmp(before, wanted) == 0) != (strcmp(actual_name(search, i), got) == 0))
            return false;
    }
    return strncmp(wanted, got, series + 1) == 0;
}

static bool is_alternative(const struct search *search, size_t line, size_t event) {
    const char *detail = search->actual->events[event].detail;
    const char *name = actual_name(search, event);
    if (mark_of(search, line, FREEDOM_ANY_CANCELLATION) &&
        start_alike(search->pattern->log.events[line].detail, detail) &&
        (fnmatch("CancellationException#*", name, 0) == 0 ||
         fnmatch("TimeoutCancellationException#*", name, 0) == 0))
        return true;
    char *plain = format("%.*s%s", (int)(name_in(detail) - detail), detail, name);
    bool found = false;
    for (size_t i = 0; i < search->pattern->mark_count; i++) {
        const struct mark *mark = &search->pattern->marks[i];
        bool counts = mark->line == line && mark->freedom == FREEDOM_OR &&
                      strings_have(search->waived, mark->rule);
        for (size_t j = 0; counts && j < mark->arguments.count; j++)
            found |= fnmatch(mark->arguments.items[j], plain, 0) == 0;
    }
    free(plain);
    return found;
}

static bool is_complete(const struct search *search) {
    for (size_t line = 0; line < search->pattern->log.count; line++)
        if (!search->used[line] && !may_omit(search, line))
            return false;
    return search->actual->dropped == 0;
}

static bool match_from(struct search *search, size_t event) {
    const struct log *log = &search->pattern->log;
    if (event > search->deepest) {
        search->deepest = event;
        memcpy(search->used_there, search->used, log->count * sizeof *search->used);
    }
    if (event == search->actual->count)
        return is_complete(search);
    const struct event *got = &search->actual->events[event];
    for (size_t line = 0; line < log->count && !got->garbled; line++) {
        const struct event *wanted = &log->events[line];
        if (strcmp(wanted->kind, got->kind) != 0 || !may_come_next(search, line) ||
            (strcmp(wanted->thread, got->thread) != 0 &&
             !mark_of(search, line, FREEDOM_ANY_THREAD)))
            continue;
        search->literal[event] = !is_alternative(search, line, event);
        if (search->literal[event] && !is_literally(search, line, event))
            continue;
        search->lines[event] = line;
        search->used[line] = true;
        if (match_from(search, event + 1))
            return true;
        search->used[line] = false;
    }
    return false;
}

/* The events that were matched, and the lines that are still owed; the next of those is due. */
static struct log nearest_log(const struct search *search) {
    struct log nearest = {0};
    for (size_t i = 0; i < search->deepest; i++)
        log_add(&nearest, &search->actual->events[i]);
    const struct log *log = &search->pattern->log;
    size_t due = SIZE_MAX;
    for (size_t line = log->count; line-- > 0;)
        if (!search->used_there[line] && !may_omit(search, line) &&
            !mark_of(search, line, FREEDOM_LATER))
            due = line;
    if (due != SIZE_MAX)
        log_add(&nearest, &log->events[due]);
    for (size_t line = 0; line < log->count; line++)
        if (line != due && !search->used_there[line] && !is_extra(search, line) &&
            (line > due || !may_omit(search, line)))
            log_add(&nearest, &log->events[line]);
    return nearest;
}

/* A failed match replaces `nearest`, which may be null, if it got further than that. */
static bool matches(const struct test_case *test, const struct pattern *pattern,
                    const struct log *actual, const struct strings *waived, struct log *nearest) {
    struct search search = {
        .pattern = pattern,
        .actual = actual,
        .waived = waived,
        .accepts_copies = test->copies && strings_have(waived, test->copies),
        .lines = allocate(actual->count, sizeof *search.lines),
        .literal = allocate(actual->count, sizeof *search.literal),
        .used = allocate(pattern->log.count, sizeof *search.used),
        .used_there = allocate(pattern->log.count, sizeof *search.used_there),
    };
    bool found = (!pattern->rule || strings_have(waived, pattern->rule)) && match_from(&search, 0);
    if (!found && nearest &&
        (nearest->count == 0 || search.deepest > log_difference(nearest, actual).index)) {
        log_free(nearest);
        *nearest = nearest_log(&search);
    }
    free(search.lines);
    free(search.literal);
    free(search.used);
    free(search.used_there);
    return found;
}

/* Takes out each requirement that the match can do without. */
static void keep_needed(const struct test_case *test, const struct pattern *pattern,
                        const struct log *actual, struct strings *waived) {
    for (size_t i = waived->count; i-- > 0;) {
        struct strings others = {0};
        for (size_t j = 0; j < waived->count; j++)
            if (j != i)
                strings_include(&others, waived->items[j]);
        if (matches(test, pattern, actual, &others, NULL)) {
            strings_free(waived);
            *waived = others;
        } else {
            strings_free(&others);
        }
    }
}

struct leeway leeway_of(const struct test_case *test, const struct log *actual) {
    struct leeway leeway = {0};
    if ((!test->copies && !test->observed.count) || strcmp(test->level, "observed") == 0)
        return leeway;
    if (test->copies)
        strings_include(&leeway.departs, test->copies);
    for (size_t i = 0; i < test->observed.count; i++)
        strings_include(&leeway.departs, test->observed.items[i]);
    size_t count = test->pattern_count ? test->pattern_count : test->log_count;
    for (size_t i = 0; i < count; i++) {
        struct pattern pattern = test->pattern_count
                                     ? test->patterns[i]
                                     : (struct pattern){.log = test->logs[i], .stands_for = i};
        if (matches(test, &pattern, actual, &leeway.departs, &leeway.nearest)) {
            keep_needed(test, &pattern, actual, &leeway.departs);
            /* Numbers that differ without a departure to shift them are wrong. */
            leeway.legal = leeway.departs.count > 0;
            leeway.log = pattern.stands_for;
            log_free(&leeway.nearest);
            return leeway;
        }
    }
    strings_free(&leeway.departs);
    return leeway;
}

void leeway_free(struct leeway *leeway) {
    strings_free(&leeway->departs);
    log_free(&leeway->nearest);
    *leeway = (struct leeway){0};
}
