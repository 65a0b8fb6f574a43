/* The distinct differences of a run. Each is shrunk and shown once. */
#ifndef KCTS_FUZZ_KOTLIN_FINDINGS_H
#define KCTS_FUZZ_KOTLIN_FINDINGS_H

#include "shrink.h"

/* Set up `shrinker`, and zero the rest. */
typedef struct kotlin_findings {
    kotlin_shrinker shrinker;
    struct finding *items;
    size_t count;
} kotlin_findings;

/* Counts each program under a finding that explains it, or else shrinks and reports it. The array
 * is used up. */
void findings_add(kotlin_findings *self, kotlin_quarry *quarries, size_t count);
void findings_print(kotlin_findings *self);
void findings_free(kotlin_findings *self);

#endif
