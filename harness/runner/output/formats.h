/* The results of a run, for other programs. */
#ifndef KCTS_RUNNER_FORMATS_H
#define KCTS_RUNNER_FORMATS_H

#include "../judging/run.h"

/* See docs/results.md. */
void print_json(FILE *out, const struct run *run);
void print_junit(FILE *out, const struct run *run);
void print_tap(FILE *out, const struct run *run);

#endif
