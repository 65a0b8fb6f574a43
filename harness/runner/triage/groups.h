/* Decides which failures have one cause. */
#ifndef KCTS_RUNNER_GROUPS_H
#define KCTS_RUNNER_GROUPS_H

#include "symptom.h"

struct failure {
    const json_t *result; /* A case of the results file. */
    struct symptom symptom;
    bool unmet;   /* Its log is wrong, under a requirement that no case of the run meets. */
    size_t group; /* The index of the first failure with the same cause. */
};

/* Sets each `group` and `unmet`. `cases` are all those of the results file, as passes are evidence
 * too. */
void group_failures(struct failure *failures, size_t count, const json_t *cases);

#endif
