/* Jobs: cancellation goes down a tree of them, failure goes up, and a parent completes after its
 * children. A tree of any depth or width takes constant stack.
 *
 * The functions that complete or cancel a job run its handlers, and those of any other job that
 * ends with it. If one throws, a job with a coroutine reports a CompletionHandlerException to its
 * context's exception handler; any other job throws it. */
#ifndef KONT_JOB_H
#define KONT_JOB_H

#include <kont/sequence.h>

typedef struct kont_job kont_job;
typedef struct kont_disposable kont_disposable;

/* A function and its data, to be told that something has ended. `cause` is borrowed, or NULL. */
typedef struct kont_handler {
    kont_exception *(*run)(kont_value data, kont_exception *cause);
    kont_value data;
} kont_handler;

/* Job.Key. */
static inline kont_value kont_job_key(void) {
    return kont__value(KONT__JOB_KEY);
}

/* A job as the context element that it is. No count changes. */
static inline kont_context *kont_job_as_context(kont_job *job) {
    return (kont_context *)job;
}

/* context[Job], borrowed from the context, or NULL. */
static inline kont_job *kont_context_job(kont_context *context) {
    return (kont_job *)kont_context_get(context, kont_job_key());
}

/* Job(parent), SupervisorJob(parent) and CompletableDeferred(parent): each stores a new active job
 * in `*job`. `parent` may be NULL; a lazy one is started, which may throw. */
KONT_API kont_exception *kont_job_new(kont_job *parent, kont_job **job) KONT__NONNULL(2);
KONT_API kont_exception *kont_supervisor_job_new(kont_job *parent, kont_job **job) KONT__NONNULL(2);
KONT_API kont_exception *kont_completable_deferred_new(kont_job *parent, kont_job **job)
    KONT__NONNULL(2);

/* NonCancellable: always active, and nobody's parent. It is never freed. */
KONT_API kont_job *kont_non_cancellable(void);

KONT_API bool kont_job_is_active(kont_job *job) KONT__NONNULL(1);
KONT_API bool kont_job_is_completed(kont_job *job) KONT__NONNULL(1);
KONT_API bool kont_job_is_cancelled(kont_job *job) KONT__NONNULL(1);

/* Job.start: starts a lazy job. `*started` says whether this call did. */
KONT_API kont_exception *kont_job_start(kont_job *job, bool *started) KONT__NONNULL(1, 2);

/* Job.cancel. `cause` is a CancellationException, or NULL for a new one. */
KONT_API kont_exception *kont_job_cancel(kont_job *job, kont_exception *cause) KONT__NONNULL(1);

/* complete, completeExceptionally and completeWith, for a job that one of the three functions above
 * made. Takes `result`. `*accepted` is false if the job was already complete or completing. */
KONT_API kont_exception *kont_job_complete(kont_job *job, kont_result result, bool *accepted)
    KONT__NONNULL(1, 3);

/* Job.invokeOnCompletion: runs `handler` once when the job is complete, or now if it is, with the
 * exception that it ended in. Retains the handler's data until then. Stores in `*handle` a new
 * reference, or NULL if there is nothing to dispose. The handler runs on the thread that completes
 * the job, which may be that of its last child. */
KONT_API kont_exception *kont_job_invoke_on_completion(kont_job *job, kont_handler handler,
                                                       kont_disposable **handle)
    KONT__NONNULL(1, 3);

/* DisposableHandle.dispose: removes the handler, unless its job is complete. It borrows `handle`,
 * which may be NULL. */
KONT__PLAIN_API void kont_dispose(kont_disposable *handle);

/* Job.children: a new iterator over the children as they are now, or NULL without memory. */
KONT_API kont_iterator *kont_job_children(kont_job *job) KONT__NONNULL(1);

/* Job.join, a suspend function. It starts a lazy job, and throws only if the caller is cancelled.
 */
KONT_API kont_result kont_job_join(kont_job *job, kont_continuation *caller) KONT__NONNULL(1, 2);

/* Deferred.await, a suspend function, for a job of kont_async or kont_completable_deferred_new. */
KONT_API kont_result kont_deferred_await(kont_job *deferred, kont_continuation *caller)
    KONT__NONNULL(1, 2);

/* CoroutineContext.ensureActive: the CancellationException of its job, if that is not active. */
KONT_API kont_exception *kont_ensure_active(kont_context *context) KONT__NONNULL(1);

/* The rest are since 1.1. */

/* CoroutineContext.isActive: also true without a job. */
KONT_API bool kont_context_is_active(kont_context *context) KONT__NONNULL(1);

/* Job.parent: a new reference, or NULL if it has none or is complete. */
KONT_API kont_job *kont_job_parent(kont_job *job) KONT__NONNULL(1);

/* Job.cancelChildren. `cause` is as for kont_job_cancel. */
KONT_API kont_exception *kont_job_cancel_children(kont_job *job, kont_exception *cause)
    KONT__NONNULL(1);

/* getCompleted, and getCompletionExceptionOrNull, which gives the exception as a value. Each throws
 * IllegalStateException if the deferred is not complete. */
KONT_API kont_result kont_deferred_get_completed(kont_job *deferred) KONT__NONNULL(1);
KONT_API kont_result kont_deferred_get_completion_exception(kont_job *deferred) KONT__NONNULL(1);

/* cancelAndJoin, joinAll and awaitCancellation: suspend functions. */
KONT_API kont_result kont_job_cancel_and_join(kont_job *job, kont_continuation *caller)
    KONT__NONNULL(1, 2);
KONT_API kont_result kont_join_all(kont_job *const *jobs, size_t count, kont_continuation *caller)
    KONT__NONNULL(3);
KONT_API kont_result kont_await_cancellation(kont_continuation *caller) KONT__NONNULL(1);

/* awaitAll, a suspend function: gives a kont_iterator over the values, or throws as soon as one of
 * the deferreds has failed. */
KONT_API kont_result kont_await_all(kont_job *const *deferreds, size_t count,
                                    kont_continuation *caller) KONT__NONNULL(3);

#endif
