/* Runs programs on two adapters at once. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "program.h"

#include "../runner/base/text.h"
#include "../runner/execution/implementation.h"

enum fuzz_side {
    FUZZ_STANDARD,
    FUZZ_TESTED,
    FUZZ_SIDES
};

typedef struct fuzz_pair {
    struct implementation sides[FUZZ_SIDES];
    struct hello hellos[FUZZ_SIDES];
    double timeout; /* for each program */
    bool allow_leaks;
} fuzz_pair;

/* What one side did with one program. */
typedef struct fuzz_trace {
    struct log log;
    char *fate;       /* how the process failed in it, or NULL */
    char *absent;     /* the `capability.entry` that it called and the adapter lacks, or NULL */
    bool was_refused; /* That entry is there, and does not take the arguments. */
    size_t leaked;    /* how many objects each run of it leaves behind */
    struct excerpt diagnostics;
} fuzz_trace;

typedef struct fuzz_trial {
    fuzz_trace traces[FUZZ_SIDES];
} fuzz_trial;

typedef bool fuzz_wanted(const fuzz_trial *trial, void *data);

/*
 * Shows `wanted` the trial of each program in turn, and goes on after a crash. The first that it
 * accepts, or if it is NULL the first of all, replaces the content of `found`. Returns that one's
 * index, or `count`. Dies if the run is interrupted.
 */
size_t fuzz_try(const fuzz_pair *pair, const fuzz_program *programs, size_t count,
                fuzz_wanted *wanted, void *data, fuzz_trial *found);
void fuzz_trial_free(fuzz_trial *trial);

#endif
