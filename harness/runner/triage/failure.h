/* A failed case, as triage knows it. */
#ifndef KCTS_RUNNER_FAILURE_H
#define KCTS_RUNNER_FAILURE_H

#include "symptom.h"

#include <stdint.h>

struct failure {
    const json_t *result; /* A case of the results file. */
    struct symptom symptom;
    uint64_t *traits; /* What the case exercises: a set of the run's traits. Owned. */
    bool inferred;    /* Its run on libkont could not be recorded, so they are a guess. */
    size_t intricacy; /* Its place among the cases of the corpus, from the simplest on. */
    size_t group;     /* The index of a failure that stands for all with the same cause. */
};

#endif
