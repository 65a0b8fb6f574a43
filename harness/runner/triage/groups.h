/* Decides which failures have one cause. */
#ifndef KCTS_RUNNER_GROUPS_H
#define KCTS_RUNNER_GROUPS_H

#include "traits.h"

/* Sets each `group` to that of the failures with the same mark; or, for a wrong log, of those with
 * the trait that explains it best. One fault often gives several of these groups. */
void seed_groups(struct failure *failures, size_t count, const struct traits *traits);

/* Joins those groups, for as long as the evidence is that two have one cause. */
void join_groups(struct failure *failures, size_t count, const struct traits *traits,
                 const struct catalog *catalog);

/* Gives a group to each of the sweeps, which follow the first `grouped` failures. */
void place_sweeps(struct failure *failures, size_t grouped, size_t count);

#endif
