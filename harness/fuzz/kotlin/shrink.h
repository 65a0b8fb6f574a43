/* Makes differing programs smaller, many at once, since a call of a compiler is dear. */
#ifndef KCTS_FUZZ_KOTLIN_SHRINK_H
#define KCTS_FUZZ_KOTLIN_SHRINK_H

#include "judge.h"

/* Set the first two, and zero the rest. It remembers every program that it has tried. */
typedef struct kotlin_shrinker {
    kotlin_judge *judge;
    const struct strings *left_out;
    kotlin_recipe *recipes;
    kotlin_verdict *verdicts;
    size_t count, judged;
} kotlin_shrinker;

typedef struct kotlin_quarry {
    size_t seed;
    kotlin_recipe recipe;
    kotlin_verdict verdict; /* Borrowed: at first the caller's, then the shrinker's. */
} kotlin_quarry;

/* Shrinks each until no shape can go, or give way to the plainest, with the symptom kept. */
void shrink_together(kotlin_shrinker *self, kotlin_quarry *quarries, size_t count);
/* Whether the larger has the symptom of the shrunk one, and all that this could not do without. */
bool shrunk_explains(const kotlin_quarry *shrunk, const kotlin_quarry *larger);
void shrinker_free(kotlin_shrinker *self);

#endif
