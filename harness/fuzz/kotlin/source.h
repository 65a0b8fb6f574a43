/* The files that a compiler is given: many programs in one, or one program for a bug report. */
#ifndef KCTS_FUZZ_KOTLIN_SOURCE_H
#define KCTS_FUZZ_KOTLIN_SOURCE_H

#include "recipe.h"

/* A batch prints these lines around the events of its programs:
 *   kcts-fuzz begin INDEX
 *   kcts-fuzz way MANNER FAILING    for each way, the plain one first
 *   kcts-fuzz end */
#define SOURCE_MARK "kcts-fuzz "

enum {
    SOURCE_LINE_LIMIT = 15 /* Of a single program. */
};

enum kotlin_manner {
    MANNER_PLAIN,     /* The twin without `suspend`. */
    MANNER_AT_ONCE,   /* `later` returns or throws without suspending. */
    MANNER_SUSPENDING /* It suspends, and is resumed. */
};

typedef struct kotlin_way {
    enum kotlin_manner manner;
    unsigned failing; /* The note or point that throws, counted from 1; or 0. */
} kotlin_way;

/* The caller frees these texts. */
char *source_single(const kotlin_recipe *recipe, kotlin_way way);
/* Program i has the lines from `lines[i]` to before `lines[i + 1]`, counted from 1. */
char *source_batch(const kotlin_recipe *recipes, size_t count, size_t *lines);

/* Whether generated code prints such a line. Any other is a compiler's or a launcher's. */
bool source_prints(const char *line);
size_t source_count_lines(const char *text);
/* The index of the first program of a batch that has one of its names in the text, or SIZE_MAX. */
size_t source_program_named(const char *text);

#endif
