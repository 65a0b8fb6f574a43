/* A known-failures file for generated Kotlin: on each line a program, how it fails, and a comment
 * after #. */
#ifndef KCTS_FUZZ_KOTLIN_LISTING_H
#define KCTS_FUZZ_KOTLIN_LISTING_H

#include "transcript.h"

typedef struct kotlin_listed {
    size_t line;
    kotlin_recipe example;
    kotlin_recipe pattern; /* The same, without what it has in parentheses. It need not fit. */
    char *manner;
    char *reason; /* The comment, or else the comment lines above this group of programs. */
} kotlin_listed;

/* Zeroed, it lists nothing. */
typedef struct kotlin_listing {
    const char *path;
    kotlin_listed *items;
    size_t count;
} kotlin_listing;

/* Dies if the file cannot be read or parsed. */
kotlin_listing listing_load(const char *path);
void listing_free(kotlin_listing *self);

/* Whether the program has the shapes of the line, and fails in its manner. */
bool listed_covers(const kotlin_listed *self, const kotlin_recipe *recipe,
                   const kotlin_verdict *verdict);
/* How a program fails, as a line would say it. The caller frees it. */
char *listed_manner_of(const kotlin_verdict *verdict);

#endif
