/* What one failure in a results file shows of its cause. */
#ifndef KCTS_RUNNER_SYMPTOM_H
#define KCTS_RUNNER_SYMPTOM_H

#include "fields.h"

enum symptom_kind {
    SYMPTOM_LOG,       /* The log went wrong, and nothing says why. */
    SYMPTOM_DEPARTURE, /* It keeps the contract, in a strict run. */
    SYMPTOM_INVALID,   /* A breach of the ABI or the protocol, or a misuse of memory. */
    SYMPTOM_EXCEPTION, /* The runtime threw an exception that the log should not have. */
    SYMPTOM_CRASH,
    SYMPTOM_HANG,
    SYMPTOM_UNLINKED,   /* It met a LinkageError. */
    SYMPTOM_NEVER_BEGAN /* The log lacks the case, or the process ended before it. */
};

/* It owns its strings, except `entry`. */
struct symptom {
    enum symptom_kind kind;
    const char *entry; /* The entry to blame, or null. */
    char *what;        /* Null for a log; else the exception, the place, or the requirements. */
    char *mark;     /* Null for a log; else equal for failures that are taken to have one cause. */
    bool cut_short; /* The case gave up, or was stopped, so the rest of its log proves nothing. */
};

struct symptom symptom_of(const json_t *failure);
void symptom_free(struct symptom *symptom);
/* Whether both have a mark, and the same. */
bool symptoms_agree(const struct symptom *a, const struct symptom *b);

/* The event of the failure's log, "expected" or "actual", at the first difference; or null. */
const json_t *event_at_difference(const json_t *failure, const char *log);

#endif
