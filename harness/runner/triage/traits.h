/*
 * What each case exercises. A trait is a requirement, a capability or a folder of the case, or one
 * of those in traits.json: an edge between two blocks of libkont, or a word of the twin.
 */
#ifndef KCTS_RUNNER_TRAITS_H
#define KCTS_RUNNER_TRAITS_H

#include "../judging/catalog.h"
#include "failure.h"

/* The traits of a run. Those that fewer passing cases have come first. Some trait is every case's.
 */
struct traits {
    size_t count;
    size_t words;   /* The length of a set of them. */
    size_t *passes; /* For each, how many passing cases have it. The caller frees it. */
    size_t passed;  /* How many cases passed. */
};

/* A new reference to traits.json, or null. Triage does without it, and without what it lacks. */
json_t *traits_file(void);

/* Also sets each failure's `traits`, `inferred` and `intricacy`. `cases` are those of the results
 * file. */
struct traits traits_of_run(struct failure *failures, size_t count, const json_t *cases,
                            const json_t *file, const struct catalog *catalog);

enum {
    TRAITS_A_WORD = 64
};

static inline bool has_trait(const uint64_t *set, size_t trait) {
    return set[trait / TRAITS_A_WORD] >> trait % TRAITS_A_WORD & 1;
}

#endif
