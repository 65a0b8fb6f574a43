/* Shows what an implementation told of a case beyond its events. */
#ifndef KCTS_RUNNER_DETAILS_H
#define KCTS_RUNNER_DETAILS_H

#include "../judging/run.h"

/* The exceptions that the log should not have, and where the process stopped. */
void print_evidence(FILE *out, const struct attempt *attempt, bool twins);
/* For --trace: each case's calls among its events. */
void print_traces(FILE *out, const struct style *style, const struct run *run);

#endif
