/* A sequence that went wrong, told for people. */
#ifndef KCTS_RUNNER_STORY_H
#define KCTS_RUNNER_STORY_H

#include "../base/util.h"

struct sequence;
struct ruling;

struct story {
    struct strings steps; /* As a plan writes them, up to the one that went wrong. */
    struct strings seen;  /* In each. */
    struct strings kotlin;
    struct strings allowed; /* In the last. */
};

struct story story_of(const struct sequence *sequence, const struct ruling *ruling);
void story_free(struct story *story);

/* These steps as a line of a plan, with runs written as `send*9`. The caller frees it. */
char *steps_text(char *const *steps, size_t count);

#endif
