/* Shows how far each race was explored, and the schedule under which one failed. */
#ifndef KCTS_RUNNER_EXPLORED_H
#define KCTS_RUNNER_EXPLORED_H

#include "../judging/run.h"

#include <jansson.h>

/* Each does nothing unless the run explores. */
/* For the line of a case. */
void print_extent(FILE *out, const struct result *result);
/* One column a thread, with the source line of each switch. */
void print_schedule(FILE *out, const struct attempt *attempt);
void print_exploration_summary(FILE *out, const struct run *run);
/* Adds to the `race` of a case's results, and returns it. */
json_t *with_exploration(json_t *race, const struct run *run, const struct result *result);

#endif
