/* What kcts-explorer tells of a race beyond its rounds: the lines `kcts: explore ...`. */
#ifndef KCTS_RUNNER_EXPLORATION_H
#define KCTS_RUNNER_EXPLORATION_H

#include "../base/util.h"

/* One thread's run, up to a switch. */
struct turn {
    size_t thread;
    char *name;
    size_t events;        /* In the round's log as it ends. */
    size_t omitted;       /* Turns just before it that were not reported. */
    char *entry;          /* The adapter's entry in which it ends, or null. */
    char *why;            /* Such as "is preempted". */
    struct strings stack; /* Innermost first. */
};

/* One schedule. Zeroed, there is none. */
struct trail {
    char *text; /* As --schedule takes it. */
    struct turn *turns;
    size_t count, omitted;
};

/* Zeroed, the race was not explored. */
struct exploration {
    bool began;
    char *extent; /* How far the search got, or null if it never ended. */
    size_t times; /* How many schedules the coming round stands for. */
    struct trail coming, kept;
};

/* Takes in a line other than `fault` and `refused`, and returns whether it is well formed. */
bool exploration_hear(struct exploration *exploration, const char *word, const char *rest);
/* Keeps the schedule of the round that has ended, or forgets it. */
void exploration_end_round(struct exploration *exploration, bool keep);
/* The schedule that was running at the end, or else the one kept. */
struct trail *exploration_trail(const struct exploration *exploration);
/* Whether the search ended with this extent. */
bool exploration_ended(const struct exploration *exploration, const char *extent);
bool exploration_is_exhausted(const struct exploration *exploration);
void exploration_free(struct exploration *exploration);

#endif
