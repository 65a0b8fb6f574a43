/* Runs programs on two adapters at once, and finds the first on which they differ. */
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
    double timeout; /* for each program */
} fuzz_pair;

/* What one side did with one program. */
typedef struct fuzz_trace {
    struct log log;
    char *fate; /* how the process failed in it, or NULL */
    struct excerpt diagnostics;
} fuzz_trace;

typedef struct fuzz_finding {
    size_t index;
    fuzz_trace traces[FUZZ_SIDES];
} fuzz_finding;

/*
 * Returns whether the logs of some program differ, or a side crashes or hangs in one. If so, the
 * finding's old content is replaced. Dies if the run is interrupted.
 */
bool fuzz_try(const fuzz_pair *pair, const fuzz_program *programs, size_t count,
              fuzz_finding *finding);
void fuzz_finding_free(fuzz_finding *finding);

#endif
