/* The options of `kcts run` that give sweeps another plan. */
#ifndef KCTS_RUNNER_RUN_SWEEPS_H
#define KCTS_RUNNER_RUN_SWEEPS_H

#include "../judging/run.h"

/* Applies --deeper or --sequence to the selected cases. Dies if they do not fit. */
void sweeps_prepare(struct run *run);

#endif
