/* Follows a program through a sweep's plan, and gathers the different ways in which it is wrong. */
#ifndef KCTS_RUNNER_SWEEP_H
#define KCTS_RUNNER_SWEEP_H

#include "rules.h"
#include "story.h"

enum {
    FAULT_LIMIT = 40 /* of one sweep; further ones are only counted */
};

/* All sequences that break one rule at one operation, with the same kind of outcome. */
struct fault {
    char *name; /* Those three, as in "CHANNEL-10 receive value". */
    const char *rule;
    bool only_departs;
    bool is_steady; /* It has shown on one thread, and not only in the rounds of a race. */
    size_t count;
    struct story story; /* Of the shortest. */
    size_t length;      /* Its moves. */
    int weight;         /* Of its evidence for the rule. */
    bool may_shrink;    /* It is of a walk, and was shortened in the last pass, if there was one. */
    char *schedule;     /* If it was explored. */
    char *breakdown;    /* Why the process did not get past it, or null. */
};

struct reader;

/* Zeroed, it has seen nothing. */
struct sweep {
    char *plan;              /* That the present process plays, or the next. */
    struct strings refusing; /* The entries for whose refusal a step was skipped. */
    struct reader *reader;   /* Null between processes. */
    bool is_shrinking;       /* Its sequences only shorten the faults that it has. */
    size_t sequences;        /* That were judged, each round of a race included. */
    size_t races;            /* Different sequences among them that have one. */
    bool has_called;         /* One of them has a suspend call. */
    bool is_unraced;         /* One of those was played in each order, but got no round. */
    struct fault *faults;
    size_t fault_count;
    struct strings more_faults; /* The names of the steady ones that found no room. */
    struct fault *newest;       /* The one that the last sequence made or shortened, or null. */
    struct strings departures;
    struct rule_set rules;
};

/* A process begins to play `plan`. */
void sweep_open(struct sweep *sweep);
/* Takes the text of a line `kcts: sweep`, which stands for so many rounds. Returns null, or else
 * how it breaks the protocol, which the caller frees. */
char *sweep_hear(struct sweep *sweep, const char *text, size_t times);
/* Whether the process has played all of the plan. */
bool sweep_is_over(const struct sweep *sweep);
/* Whether the present sequence has a race, and has been played in each order. */
bool sweep_is_racing(const struct sweep *sweep);
/* That sequence as a line of a plan, which the caller frees; or null if it is over. */
char *sweep_present_sequence(const struct sweep *sweep);

/* The step that a process is in, by the names of operations. */
struct place {
    const char *operation; /* Its last, or null if it is between sequences. */
    const char *word;      /* That with its arguments, as in `channel:0`. */
    const char *call;      /* The last suspend call before it, or null. */
};

struct place sweep_place(const struct sweep *sweep);
/* Makes a fault of that step, at which the process ended in this way. */
struct fault *sweep_break_off(struct sweep *sweep, const char *way, const char *breakdown);
/* Puts the faults in order: broken contracts first, and then the shortest. */
void sweep_close(struct sweep *sweep);
void sweep_free(struct sweep *sweep);

#endif
