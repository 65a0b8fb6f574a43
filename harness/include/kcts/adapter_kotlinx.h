/*
 * The capabilities of kotlinx.coroutines. The conventions are in adapter.h.
 *
 * Jobs, dispatchers and exception handlers are context elements. A `cause` may be NULL. A builder's
 * block has arity 1; its receiver stands for the CoroutineScope, and no case looks at it.
 */
#ifndef KCTS_ADAPTER_KOTLINX_H
#define KCTS_ADAPTER_KOTLINX_H

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Capability `cancellable`. Core's resume_with is resume and resumeWithException. */
typedef struct kcts_cancellable {
    size_t size;
    /* suspendCancellableCoroutine { block(continuation) } */
    kcts_result (*suspend_cancellable_coroutine)(const kcts_lambda *block, kcts_handle caller);
    kcts_result (*cancel)(kcts_handle continuation, kcts_handle cause);
    /* continuation.invokeOnCancellation { handler(cause) } */
    kcts_result (*invoke_on_cancellation)(kcts_handle continuation, const kcts_lambda *handler);
    /* dispatcher.resumeUndispatched, or resumeUndispatchedWithException, as the result says. */
    kcts_result (*resume_undispatched)(kcts_handle continuation, kcts_handle dispatcher,
                                       kcts_result result);
    kcts_result (*is_active)(kcts_handle continuation);
    kcts_result (*is_completed)(kcts_handle continuation);
    kcts_result (*is_cancelled)(kcts_handle continuation);
} kcts_cancellable;

/* Capability `on-cancellation`. */
typedef struct kcts_on_cancellation {
    size_t size;
    /* continuation.resume(value) { on_cancellation(cause, value, context) } */
    kcts_result (*resume)(kcts_handle continuation, kcts_handle value,
                          const kcts_lambda *on_cancellation);
} kcts_on_cancellation;

/* The methods of a CoroutineDispatcher. A task is a Runnable. */
typedef struct kcts_dispatcher {
    size_t size;
    kcts_result (*is_dispatch_needed)(const struct kcts_dispatcher *self, kcts_handle context);
    kcts_result (*dispatch)(const struct kcts_dispatcher *self, kcts_handle context,
                            kcts_handle task);
} kcts_dispatcher;

/* Capability `dispatchers`. */
typedef struct kcts_dispatchers {
    size_t size;
    kcts_result (*dispatcher_new)(const kcts_dispatcher *dispatcher);
    /* task.run(), at most once for each time that the task was handed out. */
    kcts_result (*run)(kcts_handle task);
    /* Dispatchers.Unconfined */
    kcts_result (*unconfined)(void);
    kcts_result (*yield)(kcts_handle caller);
    /* dispatcher.dispatch(context, task), since 1.1 */
    kcts_result (*dispatch)(kcts_handle dispatcher, kcts_handle context, kcts_handle task);
} kcts_dispatchers;

/* The methods of Delay. Neither throws. */
typedef struct kcts_clock {
    size_t size;
    kcts_result (*schedule_resume_after_delay)(const struct kcts_clock *self, int64_t milliseconds,
                                               kcts_handle cancellable_continuation);
    /* Returns the dispose() of the DisposableHandle, a lambda that takes no arguments. */
    const kcts_lambda *(*invoke_on_timeout)(const struct kcts_clock *self, int64_t milliseconds,
                                            kcts_handle task);
} kcts_clock;

/* Capability `delay`. */
typedef struct kcts_delay {
    size_t size;
    /* A CoroutineDispatcher that is also a Delay. */
    kcts_result (*dispatcher_new)(const kcts_dispatcher *dispatcher, const kcts_clock *clock);
    kcts_result (*delay)(int64_t milliseconds, kcts_handle caller);
} kcts_delay;

/* Capability `timeouts`. */
typedef struct kcts_timeouts {
    size_t size;
    /* withTimeout(milliseconds) { block(scope) } */
    kcts_result (*with_timeout)(int64_t milliseconds, kcts_handle block, kcts_handle caller);
    /* withTimeoutOrNull(milliseconds) { block(scope) } */
    kcts_result (*with_timeout_or_null)(int64_t milliseconds, kcts_handle block,
                                        kcts_handle caller);
} kcts_timeouts;

/* Capability `jobs`. A parent may be NULL. */
typedef struct kcts_jobs {
    size_t size;
    /* Job.Key */
    kcts_result (*key)(void);
    /* Job(parent) */
    kcts_result (*job_new)(kcts_handle parent);
    /* SupervisorJob(parent) */
    kcts_result (*supervisor_new)(kcts_handle parent);
    /* NonCancellable */
    kcts_result (*non_cancellable)(void);
    /* CoroutineExceptionHandler { handler(context, exception) } */
    kcts_result (*exception_handler_new)(const kcts_lambda *handler);
    /* A CompletableJob's complete(), or completeExceptionally(exception) if that is not NULL. */
    kcts_result (*complete)(kcts_handle job, kcts_handle exception);
    kcts_result (*start)(kcts_handle job);
    /* The cause, if any, is a CancellationException. */
    kcts_result (*cancel)(kcts_handle job, kcts_handle cause);
    kcts_result (*join)(kcts_handle job, kcts_handle caller);
    /* job.invokeOnCompletion { handler(cause) }; returns the DisposableHandle. */
    kcts_result (*invoke_on_completion)(kcts_handle job, const kcts_lambda *handler);
    kcts_result (*dispose)(kcts_handle disposable);
    /* job.children.toList().forEach { action(child) } */
    kcts_result (*for_each_child)(kcts_handle job, const kcts_lambda *action);
    /* context.ensureActive() */
    kcts_result (*ensure_active)(kcts_handle context);
    kcts_result (*is_active)(kcts_handle job);
    kcts_result (*is_completed)(kcts_handle job);
    kcts_result (*is_cancelled)(kcts_handle job);
} kcts_jobs;

/* Capability `deferred`. A Deferred is a job too. */
typedef struct kcts_deferred {
    size_t size;
    /* CompletableDeferred(parent) */
    kcts_result (*deferred_new)(kcts_handle parent);
    /* deferred.completeWith(result) */
    kcts_result (*complete_with)(kcts_handle deferred, kcts_result result);
    kcts_result (*await)(kcts_handle deferred, kcts_handle caller);
} kcts_deferred;

typedef enum kcts_start {
    KCTS_START_DEFAULT = 0,
    KCTS_START_LAZY = 1,
    KCTS_START_ATOMIC = 2,
    KCTS_START_UNDISPATCHED = 3
} kcts_start;

/* Capability `builders`. */
typedef struct kcts_builders {
    size_t size;
    /* GlobalScope.launch(context, start) { block(scope) }: the parent is the context's job, if any.
     */
    kcts_result (*launch)(kcts_handle context, kcts_start start, kcts_handle block);
    /* GlobalScope.async(context, start) { block(scope) } */
    kcts_result (*async)(kcts_handle context, kcts_start start, kcts_handle block);
    /* coroutineScope { block(scope) } */
    kcts_result (*coroutine_scope)(kcts_handle block, kcts_handle caller);
    /* supervisorScope { block(scope) } */
    kcts_result (*supervisor_scope)(kcts_handle block, kcts_handle caller);
    /* withContext(context) { block(scope) } */
    kcts_result (*with_context)(kcts_handle context, kcts_handle block, kcts_handle caller);
} kcts_builders;

/* Capability `executors`: dispatchers with threads of their own. */
typedef struct kcts_executors {
    size_t size;
    /* Dispatchers.Default: at least two threads. */
    kcts_result (*default_dispatcher)(void);
    /* newSingleThreadContext */
    kcts_result (*single_thread_new)(void);
    /* Closes what single_thread_new made. */
    kcts_result (*close)(kcts_handle dispatcher);
} kcts_executors;

/* Capability `blocking`. */
typedef struct kcts_blocking {
    size_t size;
    kcts_result (*run_blocking)(kcts_handle context, kcts_handle block);
} kcts_blocking;

/* Capability `uncaught`: the last resort for an exception that no handler in a context takes. */
typedef struct kcts_uncaught {
    size_t size;
    /* handler(exception), for all threads; NULL puts the runtime's own back. */
    kcts_result (*install)(const kcts_lambda *handler);
} kcts_uncaught;

#ifdef __cplusplus
}
#endif

#endif
