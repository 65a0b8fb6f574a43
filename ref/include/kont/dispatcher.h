/* CoroutineDispatcher: an interceptor that turns each resume into a task, and picks its thread. */
#ifndef KONT_DISPATCHER_H
#define KONT_DISPATCHER_H

#include <kont/job.h>

/* A Runnable. kont_release drops one that will never run, such as a timeout that was called off. */
typedef struct kont_task kont_task;

/* Runs a task, once for each time that it was handed out, and takes it. */
KONT_API kont_exception *kont_task_run(kont_task *task) KONT__NONNULL(1);

/* The methods of a dispatcher; kont_element_data(self) is yours. A method takes its `task`, unless
 * it throws; once it has handed the task to another thread, `context` and `self` may be gone. */
typedef struct kont_dispatcher_class {
    /* isDispatchNeeded. `*needed` starts as true. May be NULL. */
    kont_exception *(*is_dispatch_needed)(kont_context *self, kont_context *context, bool *needed);
    /* Called on whichever thread resumes or cancels a coroutine. */
    kont_exception *(*dispatch)(kont_context *self, kont_context *context, kont_task *task);

    /* Kotlin's Delay: a clock of your own. Leave both NULL to use the runtime's timer thread. */

    /* Resume the borrowed, cancellable `continuation` with Unit in `millis`. */
    kont_exception *(*schedule_resume_after_delay)(kont_context *self, int64_t millis,
                                                   kont_continuation *continuation);
    /* Run `task` in `millis`, and store in `*dispose` how to call that off. The runtime takes the
     * handler's data, and runs the handler once, whether or not the task has run, on the thread
     * that completes the timeout's scope. */
    kont_exception *(*invoke_on_timeout)(kont_context *self, int64_t millis, kont_context *context,
                                         kont_task *task, kont_handler *dispose);
} kont_dispatcher_class;

/* Makes a dispatcher that retains `data`. `type` must outlive it. NULL also if it has only one of
 * the clock's two methods. */
KONT_API kont_context *kont_dispatcher_new(const kont_dispatcher_class *type, kont_value data)
    KONT__NONNULL(1);

/* dispatcher.dispatch(context, task), for a dispatcher that passes its tasks on to another. It
 * takes `task`, unless it throws. Unconfined runs the task in this thread's event loop. */
KONT_API kont_exception *kont_dispatcher_dispatch(kont_context *dispatcher, kont_context *context,
                                                  kont_task *task) KONT__NONNULL(1, 2, 3);

/* Dispatchers.Unconfined: resumes on the resumer's thread. A resume inside another one waits in a
 * queue of that thread until the outer one is over. It is never freed. */
KONT_API kont_context *kont_dispatchers_unconfined(void);

/* Dispatchers.Default: a thread for each processor, and at least two. It is never freed. */
KONT_API kont_context *kont_dispatchers_default(void);

/* newSingleThreadContext. Close it, or its thread stays. NULL without memory. */
KONT_API kont_context *kont_single_thread_context_new(void);

/* newFixedThreadPoolContext: the same with so many threads. Stores it, or NULL if it throws.
 * Since 1.1, as are the next two. */
KONT_API kont_exception *kont_fixed_thread_pool_new(int threads, kont_context **pool)
    KONT__NONNULL(2);

/* Dispatchers.IO, for tasks that block: up to 64 at once, or one for each processor if that is
 * more. A thread starts when a task finds none free, and stays until kont_shutdown. It is never
 * freed. */
KONT_API kont_context *kont_dispatchers_io(void);

/* limitedParallelism: stores a view that runs at most so many tasks at once on `dispatcher`, or
 * NULL if it throws. That is `dispatcher` itself, retained, if it is a view with no larger limit.
 * A view of IO is not held to IO's own limit. */
KONT_API kont_exception *kont_limited_parallelism(kont_context *dispatcher, int parallelism,
                                                  kont_context **view) KONT__NONNULL(1, 3);

/* Closes a single-thread context or a fixed pool, without waiting. Its queued tasks still run, and
 * then its threads end. Later work cancels its own job, and runs on Dispatchers.Default. */
KONT__PLAIN_API void kont_dispatcher_close(kont_context *dispatcher) KONT__NONNULL(1);

/* yield, a suspend function: lets the other tasks of the caller's dispatcher run first. */
KONT_API kont_result kont_yield(kont_continuation *caller) KONT__NONNULL(1);

/* Waits until the runtime's threads have run out of tasks, ends them, and frees this thread's spare
 * memory. It does not wait for timers, so no task may be blocked on one. Call it from one thread of
 * your own, while no other of yours uses the library. Threads start again when they are next given
 * work. It cancels each sharing of a flow that has neither a parent job nor a reference left. */
KONT__PLAIN_API void kont_shutdown(void);

#endif
