/* Runs random programs, and shrinks and prints each new difference as it is found. */
#ifndef FUZZ_SEARCH_H
#define FUZZ_SEARCH_H

#include "menu.h"
#include "trial.h"

/* The programs that have one line of fuzz_difference in common. */
typedef struct fuzz_group {
    char *difference;
    size_t seed; /* of the one that was printed */
    size_t programs;
} fuzz_group;

/* Zero it, and set the first five members. */
typedef struct fuzz_search {
    fuzz_pair pair;
    fuzz_menu menu;
    size_t seed, programs;
    bool keep_going;

    size_t agreed, differed, refused;
    bool used[FUZZ_CODE_COUNT]; /* It had something to act on, and both sides got that far. */
    fuzz_group *groups;
    size_t group_count;
} fuzz_search;

/*
 * Leaves out what needs a capability or an entry that a side lacks, and says so. Returns whether
 * there was any such thing. Dies if no program can be made from the rest.
 */
bool fuzz_search_without(fuzz_search *search, enum fuzz_side lacking, const char *need);
void fuzz_search_run(fuzz_search *search);
void fuzz_search_free(fuzz_search *search);

#endif
