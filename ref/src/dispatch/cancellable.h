/* Kotlin's CancellableContinuationImpl. */
#ifndef KONT__CANCELLABLE_H
#define KONT__CANCELLABLE_H

#include "../jobs/job.h"

typedef struct kont__cancellable {
    kont__node node; /* `node.job` is the caller's job, if any, borrowed from the context */
    kont_continuation *delegate; /* the intercepted caller, from the suspension to the dispatch */
    kont_job *awaited;           /* in Deferred.await, or NULL */
    atomic_bool arrived;         /* the first of the suspension and the outcome sets it */

    kont__spin_lock lock; /* guards the rest, and so decides between resume and cancel */
    uint8_t state;
    bool has_handler;
    kont_result result;
    kont_handler handler;
    kont_on_cancellation on_cancellation;
} kont__cancellable;

/* kont_suspend_cancellable_coroutine, for a caller that may be awaiting a Deferred. */
kont_result kont__suspend_cancellable(kont_continuation *caller, kont_job *awaited,
                                      kont_block_fn *block, void *data);

/* The parts of that, for a wait in a queue. The first has the caller's job cancel the continuation
 * when it ends, and returns false if it already has. The last suspends, unless the outcome came
 * first. */
bool kont__cancellable_follow_job(kont__cancellable *self);
void kont__cancellable_leave_job(kont__cancellable *self);
kont_result kont__cancellable_get_result(kont__cancellable *self, kont_continuation *delegate);

/* kont_invoke_on_cancellation, for a handler whose data is not counted, and then that. */
kont_result kont__cancellable_suspend(kont__cancellable *self, kont_continuation *delegate,
                                      kont_handler handler);

/* Cancels a continuation because its job is cancelling or complete. */
kont_exception *kont__cancellable_job_ended(kont__node *node, kont_exception *unused);

/* A resume in two phases: tryResume and completeResume.
 *
 * The claim fixes the outcome, unless a resume or a cancellation came first, and returns whether it
 * did. Only then has it taken `result` and retained the handler's data. It runs no code of the
 * user's and frees nothing, so it may be called under the lock of a queue of waiters. */
bool kont__cancellable_claim(kont__cancellable *self, kont_result result,
                             kont_on_cancellation on_cancellation);

/* Follows a claim that has won, with no lock held: resumes the caller. Takes `self`. */
kont_exception *kont__cancellable_deliver(kont__cancellable *self);

/* The outcome to resume the caller with. With `prompt`, a value gives way to the cancellation of
 * the caller's job. */
kont_result kont__cancellable_take_result(kont__cancellable *self, bool prompt);

/* In place of that, for an outcome that will never reach the caller. With a `cause`, which it
 * takes, the handlers hear that a value was withheld. */
void kont__cancellable_discard(kont__cancellable *self, kont_exception *cause);

/* kont_release, where this is likely to be the last reference. */
static inline void kont__cancellable_release(kont__cancellable *self) {
    kont__release_with(kont__destroy_methods[kont__type_of(self)], &self->node.object);
}

#define KONT__CHECK_CANCELLABLE(argument)                                                          \
    KONT__CHECK_AMONG(argument, KONT__CANCELLABLE, KONT__WAIT, "a cancellable continuation")

#endif
