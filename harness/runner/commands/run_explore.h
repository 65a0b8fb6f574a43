/* What --explore asks of the other options of `kcts run`, and of kcts-explorer. */
#ifndef KCTS_RUNNER_RUN_EXPLORE_H
#define KCTS_RUNNER_RUN_EXPLORE_H

#include "../judging/options.h"

enum {
    PREEMPTION_LIMIT = 9,
    SCHEDULE_LIMIT = 100000000
};

/* Dies on options that do not go together, and fills in the defaults. */
void explore_complete_options(struct options *options);
/* Puts the settings in the environment, where kcts-explorer reads them. `count` cases are to run.
 */
void explore_prepare(const struct exploring *exploring, size_t count);

#endif
