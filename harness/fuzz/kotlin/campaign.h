/* `kcts fuzz --each`: generated Kotlin against the same without `suspend`. */
#ifndef KCTS_FUZZ_KOTLIN_CAMPAIGN_H
#define KCTS_FUZZ_KOTLIN_CAMPAIGN_H

#include "compiler.h"

typedef struct kotlin_plan {
    kotlin_compiler compiler;
    size_t seed, programs;
    bool keep_going, allow_rejected;
    const struct strings *without;
    const char *replay, *known_failures; /* or NULL */
} kotlin_plan;

enum status kotlin_campaign(const kotlin_plan *plan);

#endif
