/* What one failure in a results file shows of its cause. */
#ifndef KCTS_RUNNER_SYMPTOM_H
#define KCTS_RUNNER_SYMPTOM_H

#include "../base/util.h"

#include <jansson.h>

enum symptom_kind {
    SYMPTOM_LOG,       /* The log went wrong, and nothing says why. */
    SYMPTOM_DEPARTURE, /* It keeps the contract, in a strict run. */
    SYMPTOM_INVALID,   /* An entry broke the ABI. */
    SYMPTOM_EXCEPTION, /* The runtime threw an exception that the log should not have. */
    SYMPTOM_CRASH,
    SYMPTOM_HANG
};

/* It owns its strings, except `entry`. */
struct symptom {
    enum symptom_kind kind;
    const char *entry; /* The entry to blame, or null. */
    char *what;        /* Null for a log; else the exception, the place, or the requirements. */
    /* Equal for failures that look alike. For a log that is weak evidence; otherwise it is enough.
     */
    char *mark;
    char *instead;  /* For a log: the sort of event that came at the first difference. */
    bool cut_short; /* The case gave up, or was stopped, so the rest of its log proves nothing. */
};

struct symptom symptom_of(const json_t *failure);
void symptom_free(struct symptom *symptom);

/* The object's string, or an empty one. */
const char *text_at(const json_t *object, const char *key);

#endif
