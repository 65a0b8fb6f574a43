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

struct attempt;
struct batch;
struct schedule;

/* Charges the time of a case that the batch's process has ended, if it is a new failure. */
void patience_count_case(struct batch *batch, const struct attempt *attempt);
/* Charges the rest of the process's time, if it was started or ended for a failure. */
void patience_count_process(struct batch *batch, bool postponed);

/* Whether to put off a case that seems to hang, until the others have their verdicts. */
bool patience_postpones(const struct patience *patience);
/* As patience runs short, drops the second runs of failures; when it is over, stops the run. */
void patience_economize(struct schedule *schedule);

#endif
