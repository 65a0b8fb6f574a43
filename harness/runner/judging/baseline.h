/* --baseline: how each case went in an earlier run, and what has changed since. */
#ifndef KCTS_RUNNER_BASELINE_H
#define KCTS_RUNNER_BASELINE_H

#include "attempt.h"

/* What came at the first step that went wrong. */
enum step_end {
    STEP_CUT_SHORT, /* The case gave up, met a strange exception, or its process stopped. */
    STEP_NO_EVENT,
    STEP_OTHER_KIND,
    STEP_RIGHT_KIND /* The event that was due, with a wrong value or on a wrong thread. */
};

/* How far a failing case got. */
struct advance {
    size_t reached; /* How many events agreed with the expected log. */
    enum step_end end;
};

struct past {
    enum {
        PAST_ABSENT,
        PAST_PASSED,
        PAST_FAILED,
        PAST_REJECTED,
        PAST_UNSUPPORTED
    } state;
    bool is_open;    /* It failed the run, or the run stopped before it. */
    size_t left_out; /* The operations that a sweep went on without. */
    struct advance advance;
    char *manner; /* Of a failure. A file of 1.0 gives only its verdict. */
};

/* One past for each case of the catalog. Dies if the file is unsound. */
struct past *baseline_load(const char *path, const struct catalog *catalog);
void baseline_free(struct past *pasts, const struct catalog *catalog);

enum change {
    CHANGE_NONE,
    CHANGE_MENDED,
    CHANGE_FURTHER,
    CHANGE_DIFFERENT,
    CHANGE_SOONER,
    CHANGE_BROKE,
    CHANGE_NEW_PASS,
    CHANGE_NEW_FAILURE,
    CHANGE_REJECTED,
    CHANGE_UNSUPPORTED,
    CHANGE_COUNT
};

enum change change_since(const struct past *past, const struct attempt *attempt);
/* As in the results file; null for none. */
const char *change_name(enum change change);

#endif
