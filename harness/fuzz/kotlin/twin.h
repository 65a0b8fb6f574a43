/* A recipe as Kotlin, with `suspend` or without. */
#ifndef KCTS_FUZZ_KOTLIN_TWIN_H
#define KCTS_FUZZ_KOTLIN_TWIN_H

#include "recipe.h"

typedef struct kotlin_twin {
    char *declarations; /* Whole lines, without those of the type. */
    char *function;     /* An expression: the function to start, or to call. */
} kotlin_twin;

/* The recipe must fit. The tag becomes part of every name that the twin declares. */
kotlin_twin twin_write(const kotlin_recipe *recipe, bool suspends, const char *tag);
bool twin_mentions(const kotlin_twin *twin, const char *text);
void twin_free(kotlin_twin *twin);

#endif
