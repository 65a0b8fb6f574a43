/* Which requirement a cause breaks, and which it only blocks. */
#ifndef KCTS_RUNNER_BLAME_H
#define KCTS_RUNNER_BLAME_H

#include "../judging/catalog.h"
#include "failure.h"

/* Whether it breaks more than what is observed. */
bool failure_is_binding(const struct failure *failure);
/* For qsort, on pointers to failures: one that fails the run comes first, then one that is binding,
 * and then the simplest. */
int failure_order(const void *left, const void *right);

/* What is known of the requirements, apart from their failures. */
struct rules {
    json_t *observed; /* By id: whether it is only observed. */
    json_t *passes;   /* By id: how many of its cases passed. */
    json_t *places;   /* By id: its place in the spec, from the most basic on. */
};

/* `cases` are those of the results file, and `file` is what `traits_file` gave. */
struct rules rules_of_run(const json_t *cases, const json_t *file, const struct catalog *catalog);
void rules_free(struct rules *rules);

struct blame {
    const struct failure *example;
    json_t *rule;    /* The most basic requirement that fails: a string, or JSON's null. */
    json_t *broken;  /* Its keys are the requirements that the cause breaks, */
    json_t *touched; /* and these all that its cases bear on. The caller owns the three. */
};

/* The members are in `failure_order`, and at least one. */
struct blame blame_for(const struct failure *const *members, size_t count,
                       const struct rules *rules);

#endif
