/*
 * A sweep's plan: which sequences of operations it plays, and in which order. The host plays them,
 * and the runner follows the same plan to see that none is missing. docs/sweeps.md has the
 * language, and cases/sweep/plan.kt is the same for the twins.
 */
#ifndef KCTS_PLAN_H
#define KCTS_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PLAN_MARK '@' /* between a sweep's id and a plan that replaces its own */
#define PLAN_WHOLE SIZE_MAX

enum {
    PLAN_MOST_MOVES = 300,
    PLAN_MOST_WORDS = 200,
    PLAN_MOST_SETS = 16,
    PLAN_WORD_SIZE = 32,
    PLAN_USUAL_ROUNDS = 500,
    PLAN_ORDERS = 2 /* Before its rounds, a race is played in each order on one thread. */
};

/* An operation with its arguments, as in `semaphore:2:1`. */
typedef struct plan_word {
    char text[PLAN_WORD_SIZE], name[PLAN_WORD_SIZE];
    int arguments[2];
} plan_word;

/* How a move stands to the one after it. */
typedef enum plan_joint {
    PLAN_SETTLES = ' ', /* the coroutines run until all wait */
    PLAN_HURRIES = '+', /* none runs */
    PLAN_RACES = '|'    /* the two are made at once, on two threads */
} plan_joint;

typedef struct plan_move {
    uint8_t word;
    char joint;
    bool is_vital; /* If it has nothing to act on, the sequence ends. Other moves are skipped. */
} plan_move;

typedef struct plan_set {
    char name[PLAN_WORD_SIZE];
    uint8_t words[PLAN_MOST_WORDS];
    size_t count;
} plan_set;

/* One place in a line: a word, or any word of a set. */
typedef struct plan_slot {
    const plan_set *set;
    size_t choice; /* an index into the set, or else the word */
    char joint;
} plan_slot;

struct plan {
    /* The present sequence. */
    plan_move moves[PLAN_MOST_MOVES];
    size_t move_count;
    bool is_walk, has_race;
    long rounds; /* of a sequence with a race */

    plan_word words[PLAN_MOST_WORDS]; /* all that have been read so far */
    size_t word_count;
    const char *error; /* why it ended early, or NULL */

    /* The rest is private. */
    const char *line, *rest;
    plan_set sets[PLAN_MOST_SETS], ending;
    size_t set_count;
    plan_slot slots[PLAN_MOST_MOVES];
    bool is_void;      /* The line has a place that no word can fill. */
    long pass, passes; /* A line is laid out once for each length, or for each walk. */
    uint32_t random;
};

/* The text must outlive the plan. */
void plan_open(struct plan *self, const char *text);
/* Goes to the next sequence, and returns false if there is none. `cut` is the move at which the
 * present one ended early, or PLAN_WHOLE. */
bool plan_next(struct plan *self, size_t cut);

#endif
