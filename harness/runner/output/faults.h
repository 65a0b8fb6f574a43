/* What a sweep has found. */
#ifndef KCTS_RUNNER_FAULTS_H
#define KCTS_RUNNER_FAULTS_H

#include "../judging/run.h"
#include "../judging/swept.h"

#include <jansson.h>

/* One sentence. The caller frees it. */
char *fault_briefly(const struct fault *fault);
/* Each rule that the sweep breaks, with its shortest sequence and the command that replays it. */
void print_faults(FILE *out, const struct style *style, const struct run *run,
                  const struct result *result);
/* A line on all the run's sweeps, if it has any. */
void print_sweep_summary(FILE *out, const struct run *run);
/* For the results file: null, unless the attempt is of a sweep that began. */
json_t *of_sweep(const struct attempt *attempt);

#endif
