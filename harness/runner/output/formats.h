/* The results of a run, for other programs. */
#ifndef KCTS_RUNNER_FORMATS_H
#define KCTS_RUNNER_FORMATS_H

#include "../judging/run.h"

#include <jansson.h>

/* A new reference to what a results file holds: see docs/results.md. */
json_t *results_of(const struct run *run);
/* A new reference to its `summary`. */
json_t *of_totals(const struct totals *totals);
void print_results(FILE *out, const json_t *results);

void print_json(FILE *out, const struct run *run);
void print_junit(FILE *out, const struct run *run);
void print_tap(FILE *out, const struct run *run);

#endif
