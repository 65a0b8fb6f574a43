/* Bounds the time that a run spends on failures, once it is sure to fail. */
#ifndef KCTS_RUNNER_PATIENCE_H
#define KCTS_RUNNER_PATIENCE_H

#include <stdbool.h>

/* Set `limit` and `started`, and zero the rest. Times are in seconds. */
struct patience {
    double limit; /* Of --patience, or 0 for none. */
    double started;
    double lost;  /* To hangs, to crashes, and to running failures again. */
    bool failing; /* Something fails the run, whatever follows. */
    bool hung;    /* A case has used up its whole time. */
};

/* Whether to run no failure a second time. */
bool patience_is_short(const struct patience *patience);
/* Whether to put off a case that seems to hang, until the others have their verdicts. */
bool patience_postpones(const struct patience *patience);
/* Whether to stop. A run that spends much of its time on cases that pass goes on. */
bool patience_is_over(const struct patience *patience);

#endif
