/* Matches a log against the marks of a case, which say what in it is only observed. */
#ifndef KCTS_RUNNER_LEEWAY_H
#define KCTS_RUNNER_LEEWAY_H

#include "catalog.h"

struct leeway {
    bool legal;             /* The log keeps every promise that the case tests. */
    size_t log;             /* If so, which of the case's exact logs it stands for, */
    struct strings departs; /* and from which observed requirements it departs, none needlessly. */
    /* If not, a legal log that agrees with it for as long as any does. */
    struct log nearest;
};

/* For a log that equals none of the case's own. An observed case has no leeway, and no `nearest`.
 */
struct leeway leeway_of(const struct test_case *test, const struct log *actual);
void leeway_free(struct leeway *leeway);

#endif
