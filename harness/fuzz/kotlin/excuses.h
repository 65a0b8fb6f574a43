/* Excuses the programs that fail as a known-failures file says, and then checks the excuses. */
#ifndef KCTS_FUZZ_KOTLIN_EXCUSES_H
#define KCTS_FUZZ_KOTLIN_EXCUSES_H

#include "listing.h"
#include "shrink.h"

/* Set the first three, and zero the rest. */
typedef struct kotlin_excuses {
    kotlin_listing listing;
    kotlin_judge *judge;
    const struct strings *left_out;

    struct excuse *granted;
    size_t count;
    struct check *checks; /* Those still to be run. */
    size_t check_count;
    size_t wrong_lines; /* Their own programs do not fail as listed. */
    /* For each excuse that was revoked, a program that fails without the listed shapes. */
    kotlin_quarry *unmasked;
    size_t unmasked_count;
} kotlin_excuses;

/* Whether a line covers the program. If so, it is excused until `excuses_check` finds otherwise. */
bool excuses_grant(kotlin_excuses *self, const kotlin_quarry *quarry);
/* Runs each line's own program, and each excused program without the shapes that excuse it. */
void excuses_check(kotlin_excuses *self);
/* How many programs are excused. */
size_t excuses_count(const kotlin_excuses *self);
void excuses_print(const kotlin_excuses *self);
void excuses_free(kotlin_excuses *self);

#endif
