/* Event logs, and how two of them differ. */
#ifndef KCTS_RUNNER_LOG_H
#define KCTS_RUNNER_LOG_H

#include <stdbool.h>
#include <stddef.h>

struct event {
    char *thread, *kind, *detail;
    bool garbled; /* It held bytes that had to be escaped, so it equals no sound event. */
};

/* Owns its events. Zeroed, it is empty. */
struct log {
    struct event *events;
    size_t count;
    size_t size;    /* Bytes of text in the events. */
    size_t dropped; /* Further events that were counted but not kept. */
};

bool event_equal(const struct event *a, const struct event *b);
/* Whether an event of this kind is one with which a case gives up, in the host or in a twin. */
bool kind_gives_up(const char *kind);

/* Appends a copy. */
void log_add(struct log *log, const struct event *event);
bool log_equal(const struct log *a, const struct log *b);
struct log log_copy(const struct log *log);
void log_free(struct log *log);

enum difference_kind {
    DIFFERENCE_NONE,
    DIFFERENCE_ORDER,
    DIFFERENCE_THREAD,
    DIFFERENCE_VALUE,
    DIFFERENCE_MISSING,
    DIFFERENCE_EXTRA
};

struct difference {
    enum difference_kind kind;
    size_t index; /* How many events agree before it. */
};

struct difference log_difference(const struct log *expected, const struct log *actual);
const char *difference_name(enum difference_kind kind);

/* One line of two logs set side by side. One side may be null. */
struct row {
    const struct event *expected, *actual;
};

/* Aligns the logs with the fewest edits; events of different kinds never share a row.
 * Row `log_difference().index` is the first that differs. The caller frees the rows. */
struct row *log_align(const struct log *expected, const struct log *actual, size_t *count);

#endif
