/* select: waits for several things, and does just one of them. Since 1.1. */
#ifndef KONT_SELECT_H
#define KONT_SELECT_H

#include <kont/channel.h>

/* Each kind of clause, with its `source` and the value that it selects. */
typedef enum kont_clause_kind {
    KONT_ON_SEND = 0,             /* a channel; that channel */
    KONT_ON_RECEIVE = 1,          /* a channel; the element */
    KONT_ON_RECEIVE_CATCHING = 2, /* a channel; a ChannelResult */
    KONT_ON_JOIN = 3,             /* a job; Unit */
    KONT_ON_AWAIT = 4,            /* a deferred; its value */
    KONT_ON_TIMEOUT = 5           /* none; Unit */
} kont_clause_kind;

typedef struct kont_clause {
    kont_clause_kind kind;
    void *source;
    kont_value element;   /* of KONT_ON_SEND */
    int64_t millis;       /* of KONT_ON_TIMEOUT */
    kont_function *block; /* called with the selected value, unless its arity is 0; may be NULL */
} kont_clause;

/* A suspend function. Of the clauses that can go on at once, the first wins. It gives the outcome
 * of that clause's block, or without a block the selected value. Unless `chosen` is NULL, it stores
 * the clause's index there first: point it into the caller's locals.
 *
 * It copies the clauses, and retains what they hold. No two may have the same source. */
KONT_API kont_result kont_select(const kont_clause *clauses, size_t count, size_t *chosen,
                                 kont_continuation *caller) KONT__NONNULL(4);

/* selectUnbiased: the same, with the clauses in a random order. */
KONT_API kont_result kont_select_unbiased(const kont_clause *clauses, size_t count, size_t *chosen,
                                          kont_continuation *caller) KONT__NONNULL(4);

#endif
