/* Which part of the corpus a results file holds: its `selections` and `left_out`. */
#ifndef KCTS_RUNNER_EXTENT_H
#define KCTS_RUNNER_EXTENT_H

#include "catalog.h"

#include <jansson.h>

/* A new reference to the record of one run's selection. */
json_t *extent_record(const struct selection *selection);

/* How many cases of the corpus the results could hold, and name nowhere. */
size_t extent_left_out(const json_t *results, const struct catalog *catalog);

/* Makes one selection of the shards of each that the results hold whole. */
void extent_join_shards(json_t *results);

/* If the results hold only some shards of a selection, or only its failures, adds the other cases
 * to their `not_run`, and returns why they are missing, which the caller frees. Otherwise null. */
char *extent_add_missing(json_t *results, const struct catalog *catalog);

#endif
