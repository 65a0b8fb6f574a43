/* What --baseline prints. */
#ifndef KCTS_RUNNER_CHANGES_H
#define KCTS_RUNNER_CHANGES_H

#include "../judging/run.h"

/* The cases of each kind of change, and a line of counts. Nothing without a baseline. */
void print_changes(FILE *out, const struct style *style, const struct run *run);

#endif
