/* The builders: each runs a block as the coroutine of a new job.
 *
 * A CoroutineScope is just its context here. A block has arity 1, and its receiver is the context
 * of the new coroutine, as an object; to launch a child, pass that on. */
#ifndef KONT_BUILDERS_H
#define KONT_BUILDERS_H

#include <kont/job.h>

typedef enum kont_coroutine_start {
    KONT_START_DEFAULT = 0,     /* dispatched; if cancelled first, its frame starts by throwing */
    KONT_START_LAZY = 1,        /* the same, but only once it is started, joined or awaited */
    KONT_START_ATOMIC = 2,      /* dispatched, and runs even if it is cancelled */
    KONT_START_UNDISPATCHED = 3 /* runs here until it suspends, even if it is cancelled */
} kont_coroutine_start;

/* launch and async. The parent is the job of `context`, if any, and the dispatcher is Default if
 * the context has no interceptor. Each stores a new reference in `*job`, or NULL if it throws.
 * A failure that no parent takes goes to the exception handler for launch, and nowhere for async.
 * Only async keeps the block's value.
 *
 * A block that is cancelled before it starts never runs, and so cannot close a resource that it was
 * given. Close that in a handler of kont_job_invoke_on_completion, or in the destructor of a box
 * that is the block's data, or use KONT_START_ATOMIC. */
KONT_API kont_exception *kont_launch(kont_context *context, kont_coroutine_start start,
                                     kont_function *block, kont_job **job) KONT__NONNULL(1, 3, 4);
KONT_API kont_exception *kont_async(kont_context *context, kont_coroutine_start start,
                                    kont_function *block, kont_job **job) KONT__NONNULL(1, 3, 4);

/* coroutineScope, a suspend function: runs the block here, waits for its children, and gives its
 * value or throws the first failure. */
KONT_API kont_result kont_coroutine_scope(kont_function *block, kont_continuation *caller)
    KONT__NONNULL(1, 2);

/* supervisorScope: the same, but a child's failure is the child's own. */
KONT_API kont_result kont_supervisor_scope(kont_function *block, kont_continuation *caller)
    KONT__NONNULL(1, 2);

/* withContext: a scope in the caller's context plus `context`. It dispatches, there and back, only
 * if that changes the interceptor. */
KONT_API kont_result kont_with_context(kont_context *context, kont_function *block,
                                       kont_continuation *caller) KONT__NONNULL(1, 2, 3);

/* runBlocking: blocks this thread until the block and its children are done, and gives the outcome.
 * If `context` has no interceptor, this thread is their dispatcher and their clock. */
KONT_API kont_result kont_run_blocking(kont_context *context, kont_function *block)
    KONT__NONNULL(1, 2);

/* A thread, for others to interrupt for as long as it lives. It is not counted. Since 1.1. */
typedef struct kont_thread kont_thread;

KONT_API kont_thread *kont_current_thread(void);

/* Thread.interrupt: sets a flag. If the thread waits in kont_run_blocking, now or later, that
 * clears the flag, fails its coroutine with KONT_INTERRUPTED_EXCEPTION, and waits for it to end. */
KONT_API kont_exception *kont_thread_interrupt(kont_thread *thread) KONT__NONNULL(1);

/* Thread.interrupted: clears this thread's flag, and gives what it was. */
KONT__PLAIN_API bool kont_thread_interrupted(void);

#endif
