#ifndef KONT__CANCELLABLE_H
#define KONT__CANCELLABLE_H

#include "job.h"

typedef struct kont__cancellable {
    kont__node node; /* `node.job` is the caller's job, if any, borrowed from the context */
    kont_continuation *delegate; /* the intercepted caller, from the suspension to the dispatch */
    kont_job *awaited;           /* in Deferred.await, or NULL */
    atomic_bool arrived;         /* the first of the suspension and the outcome sets it */

    kont__lock lock; /* guards the rest, and so decides between resume and cancel */
    uint8_t state;
    bool has_handler;
    kont_result result;
    kont_handler handler;
    kont_on_cancellation on_cancellation;
} kont__cancellable;

/* kont_suspend_cancellable_coroutine, for a caller that may be awaiting a Deferred. */
kont_result kont__suspend_cancellable(kont_continuation *caller, kont_job *awaited,
                                      kont_block_fn *block, void *data);

/* Cancels a continuation because its job is cancelling or complete. */
kont_exception *kont__cancellable_job_ended(kont__node *node);

/* The outcome to resume the caller with. With `prompt`, a value gives way to the cancellation of
 * the caller's job. */
kont_result kont__cancellable_take_result(kont__cancellable *self, bool prompt);

#endif
