/* The two ways to fill a run's results. */
#ifndef KCTS_RUNNER_EXECUTE_H
#define KCTS_RUNNER_EXECUTE_H

#include "../judging/run.h"

/* Starts the implementation. */
void run_schedule(struct run *run);
/* Reads the file of --log. */
void run_replay(struct run *run);

#endif
