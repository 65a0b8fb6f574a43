/* CancellableContinuation. kont_resume_with is its resume and resumeWithException: after a resume
 * they throw IllegalStateException, and after a cancellation the first is ignored.
 *
 * The prompt cancellation guarantee: if the caller's job is cancelled while a value is on its way
 * through a dispatcher, the caller gets the cancellation instead. What a handler throws goes to the
 * context's exception handler, inside a CompletionHandlerException. */
#ifndef KONT_CANCELLABLE_H
#define KONT_CANCELLABLE_H

#include <kont/job.h>

/* suspendCancellableCoroutine, a suspend function. The continuation that `block` gets is cancelled
 * with the caller's job, and is what the functions below expect. */
KONT_API kont_result kont_suspend_cancellable_coroutine(kont_continuation *caller,
                                                        kont_block_fn *block, void *data)
    KONT__NONNULL(1, 2);

KONT_API bool kont_cancellable_is_active(kont_continuation *continuation) KONT__NONNULL(1);
KONT_API bool kont_cancellable_is_completed(kont_continuation *continuation) KONT__NONNULL(1);
KONT_API bool kont_cancellable_is_cancelled(kont_continuation *continuation) KONT__NONNULL(1);

/* CancellableContinuation.cancel: runs the handler, then resumes the caller with `cause`, or if
 * that is NULL with a new CancellationException. `*cancelled` is false if it was too late. */
KONT_API kont_exception *kont_cancellable_cancel(kont_continuation *continuation,
                                                 kont_exception *cause, bool *cancelled)
    KONT__NONNULL(1, 3);

/* invokeOnCancellation: `handler` runs when the continuation is cancelled, or now if it is. Retains
 * its data. A second handler is an IllegalStateException.
 *
 * It runs on the thread that cancels, which need not be the dispatcher's, and before the caller
 * goes on. It can also run after a resume that succeeded: if the job is cancelled before the caller
 * gets the value, it runs on the thread that would have delivered it. So it must allow for finished
 * work. */
KONT_API kont_exception *kont_invoke_on_cancellation(kont_continuation *continuation,
                                                     kont_handler handler) KONT__NONNULL(1);

/* Told, with everything borrowed, of a value that cancellation kept from its coroutine. */
typedef struct kont_on_cancellation {
    kont_exception *(*run)(kont_value data, kont_exception *cause, kont_value value,
                           kont_context *context);
    kont_value data;
} kont_on_cancellation;

/* resume(value, onCancellation). Takes `continuation` and `value`; retains the handler's data.
 * Use it for a value that must be closed: either the caller gets it, or the handler does. */
KONT_API kont_exception *kont_cancellable_resume(kont_continuation *continuation, kont_value value,
                                                 kont_on_cancellation on_cancellation)
    KONT__NONNULL(1);

/* dispatcher.resumeUndispatched and resumeUndispatchedWithException: as kont_resume_with, but if
 * `dispatcher` is the caller's own, the caller runs here and now. */
KONT_API kont_exception *kont_resume_undispatched(kont_continuation *continuation,
                                                  kont_context *dispatcher, kont_result result)
    KONT__NONNULL(1, 2);

#endif
