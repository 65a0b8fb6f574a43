/* Holds a sequence to the models: follows every state that they may be in. */
#ifndef KCTS_RUNNER_SEARCH_H
#define KCTS_RUNNER_SEARCH_H

#include "rules.h"
#include "sequence.h"

#define RULE_OF_RACES "RACE-30"

enum {
    MOST_DEPARTURES = 4,
    MOST_ALLOWED = 4 /* outcomes that an account lists */
};

struct ruling {
    enum {
        RULING_EXACT,     /* Kotlin/JVM does the same. */
        RULING_DEPARTS,   /* It keeps the contracts. */
        RULING_WRONG,     /* It breaks `rule`. */
        RULING_MISPLAYED, /* The program skipped a step that it should have made, or the reverse. */
    } kind;
    size_t step;      /* the first at which it is wrong, or else departs */
    const char *rule; /* that it breaks there, or departs from */
    atom came;        /* the first thing that should not have, or NOTHING if one is missing */
    int weight;       /* of the evidence for that rule */
    const char *departures[MOST_DEPARTURES + 1]; /* up to a null */
};

/* Sorts the sequence's sightings. If `broke_off`, its last step is wrong whatever was seen. */
struct ruling search_judge(struct sequence *sequence, bool broke_off, struct rule_set *rules);

/* What is needed to tell a sequence that went wrong. */
struct account {
    call calls[PLAN_MOST_MOVES][2]; /* of each step, as they were about to run */
    const char *details[PLAN_MOST_MOVES][2];
    struct strings allowed; /* at the step that went wrong, Kotlin/JVM's first */
    char *came;
};

void search_account(const struct sequence *sequence, const struct ruling *ruling,
                    struct account *account);

/* Whether it has something to act on before any other move. */
bool search_can_begin_with(struct move move);

#endif
