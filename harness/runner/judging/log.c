#include "log.h"

#include "../base/util.h"

#include <stdlib.h>
#include <string.h>

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool event_equal(const struct event *a, const struct event *b) {
    return a->garbled == b->garbled && same(a->kind, b->kind) && same(a->detail, b->detail) &&
           same(a->thread, b->thread);
}

bool kind_gives_up(const char *kind) {
    static const char *const kinds[] = {
        "uncaught",      "unexpected",      "cannot-call",    "nothing-parked", "never-reached",
        "not-a-boolean", "null-instead-of", "not-an-integer", "no-timeout",     "rival"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kind, kinds[i]) == 0)
            return true;
    return false;
}

void log_add(struct log *log, const struct event *event) {
    log->events = grow(log->events, log->count, sizeof *log->events);
    log->events[log->count++] =
        (struct event){copy(event->thread), copy(event->kind), copy(event->detail), event->garbled};
    log->size += strlen(event->thread) + strlen(event->kind) + strlen(event->detail);
}

static size_t common_prefix(const struct log *a, const struct log *b) {
    size_t i = 0;
    while (i < a->count && i < b->count && event_equal(&a->events[i], &b->events[i]))
        i++;
    return i;
}

bool log_equal(const struct log *a, const struct log *b) {
    return a->count == b->count && a->dropped == b->dropped && common_prefix(a, b) == a->count;
}

struct log log_copy(const struct log *log) {
    struct log result = {.dropped = log->dropped};
    for (size_t i = 0; i < log->count; i++)
        log_add(&result, &log->events[i]);
    return result;
}

void log_free(struct log *log) {
    for (size_t i = 0; i < log->count; i++) {
        free(log->events[i].thread);
        free(log->events[i].kind);
        free(log->events[i].detail);
    }
    free(log->events);
    *log = (struct log){0};
}

static size_t occurrences(const struct log *log, const struct event *event) {
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++)
        count += event_equal(&log->events[i], event);
    return count;
}

static enum difference_kind classify(const struct log *expected, const struct log *actual,
                                     size_t index) {
    if (index == expected->count)
        return index == actual->count && !actual->dropped ? DIFFERENCE_NONE : DIFFERENCE_EXTRA;
    if (index == actual->count)
        return DIFFERENCE_MISSING;
    const struct event *wanted = &expected->events[index];
    const struct event *got = &actual->events[index];
    bool lacking = occurrences(actual, wanted) < occurrences(expected, wanted);
    bool surplus = occurrences(actual, got) > occurrences(expected, got);
    if (!lacking)
        return surplus ? DIFFERENCE_EXTRA : DIFFERENCE_ORDER;
    if (!surplus || !same(wanted->kind, got->kind))
        return DIFFERENCE_MISSING;
    return same(wanted->detail, got->detail) && !same(wanted->thread, got->thread)
               ? DIFFERENCE_THREAD
               : DIFFERENCE_VALUE;
}

struct difference log_difference(const struct log *expected, const struct log *actual) {
    size_t index = common_prefix(expected, actual);
    return (struct difference){classify(expected, actual, index), index};
}

const char *difference_name(enum difference_kind kind) {
    static const char *const names[] = {"none", "order", "thread", "value", "missing", "extra"};
    return names[kind];
}

/* A changed event is cheaper than a gap on each side, and dearer than one gap. */
enum {
    COST_GAP = 2,
    COST_CHANGE = 3,
    COST_FORBIDDEN = 5
};

static unsigned pair_cost(const struct event *a, const struct event *b) {
    if (!same(a->kind, b->kind))
        return COST_FORBIDDEN;
    return event_equal(a, b) ? 0 : COST_CHANGE;
}

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* Entry i * (m + 1) + j is the cost of aligning left[i..n) with right[j..m). */
static unsigned *suffix_costs(const struct event *left, size_t n, const struct event *right,
                              size_t m) {
    unsigned *costs = allocate((n + 1) * (m + 1), sizeof *costs);
    for (size_t i = n + 1; i-- > 0;) {
        for (size_t j = m + 1; j-- > 0;) {
            unsigned *cell = &costs[i * (m + 1) + j];
            if (i == n || j == m)
                *cell = (unsigned)(n - i + m - j) * COST_GAP;
            else
                *cell = least(cell[m + 2] + pair_cost(&left[i], &right[j]),
                              least(cell[m + 1], cell[1]) + COST_GAP);
        }
    }
    return costs;
}

struct row *log_align(const struct log *expected, const struct log *actual, size_t *count) {
    size_t n = expected->count;
    size_t m = actual->count;
    const struct event *left = expected->events;
    const struct event *right = actual->events;
    struct row *rows = allocate(n + m, sizeof *rows);
    unsigned *costs = suffix_costs(left, n, right, m);
    *count = 0;
    for (size_t i = 0, j = 0; i < n || j < m;) {
        const unsigned *cell = &costs[i * (m + 1) + j];
        struct row *row = &rows[(*count)++];
        if (i < n && j < m && *cell == cell[m + 2] + pair_cost(&left[i], &right[j]))
            *row = (struct row){&left[i++], &right[j++]};
        else if (j == m || (i < n && *cell == cell[m + 1] + COST_GAP))
            row->expected = &left[i++];
        else
            row->actual = &right[j++];
    }
    free(costs);
    return rows;
}
