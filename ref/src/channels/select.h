/* The state of one select, and of its clauses. */
#ifndef KONT__SELECT_H
#define KONT__SELECT_H

#include "channel.h"

typedef struct kont__select_clause {
    kont__waiter waiter; /* owns its source and its argument */
    struct kont__selection *selection;
    kont_clause_kind kind;
    int64_t millis;
    kont_function *block;
    size_t index;         /* in the caller's array */
    bool is_registered;   /* it has been tried, and has not yet left */
    bool is_due;          /* it is to be tried, or tried again; under the selection's lock */
    kont_handler dispose; /* of its timer or its completion handler */

    /* A hash table of the sources so far has a bucket in each clause. */
    struct kont__select_clause *bucket;
    struct kont__select_clause *next_in_bucket;

} kont__select_clause;

typedef struct kont__selection {
    kont__object object;
    size_t *chosen_index;
    kont_context *context; /* the caller's, borrowed */

    kont__spin_lock lock;            /* guards the next three; after a channel's lock */
    kont__cancellable *continuation; /* NULL until every clause is registered */
    kont__select_clause *chosen;
    kont_exception *failure; /* of the chosen clause */

    size_t count;
    kont__select_clause clauses[];
} kont__selection;

/* select_signals.c: the clauses that wait for something to happen once. */

extern const kont__operation kont__awaiting_job;
extern const kont__operation kont__awaiting_time;

#endif
