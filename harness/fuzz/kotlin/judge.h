/* Gives each of many programs its verdict, in few calls of the compiler. */
#ifndef KCTS_FUZZ_KOTLIN_JUDGE_H
#define KCTS_FUZZ_KOTLIN_JUDGE_H

#include "transcript.h"

enum {
    JUDGE_BATCH = 500 /* On the JVM, the file's class must keep within 65,535 constants. */
};

/* Set `compiler`, and zero the rest. */
typedef struct kotlin_judge {
    kotlin_compiler compiler;
    size_t judged;
    size_t culprits; /* Those of them that had to be searched for in a failed batch. */
    char
        *unexplained; /* What a batch printed that crashed or hung, though none of its parts did. */
} kotlin_judge;

/* Fills the zeroed verdicts. With `until_difference`, some may stay untried once one differs. */
void judge_programs(kotlin_judge *self, const kotlin_recipe *recipes, size_t count,
                    kotlin_verdict *verdicts, bool until_difference);

#endif
