/* What a compiler rejects: its reasons, and the shapes that it has never accepted. */
#ifndef KCTS_FUZZ_KOTLIN_REFUSALS_H
#define KCTS_FUZZ_KOTLIN_REFUSALS_H

#include "transcript.h"

/* Zeroed, it is empty. */
typedef struct kotlin_refusals {
    struct strings accepted, rejected; /* The words of the programs of each sort. */
    struct reason *reasons;
    size_t count;
} kotlin_refusals;

/* Takes note of a program, accepted or not. */
void refusals_add(kotlin_refusals *self, size_t seed, const kotlin_recipe *recipe,
                  const kotlin_verdict *verdict);
void refusals_print(kotlin_refusals *self);
void refusals_free(kotlin_refusals *self);

#endif
