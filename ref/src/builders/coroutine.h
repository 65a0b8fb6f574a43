/* What the builders share. */
#ifndef KONT__COROUTINE_H
#define KONT__COROUTINE_H

#include "../jobs/job.h"
#include "../stdlib/function.h"

/* Kotlin's AbstractCoroutine is a job, a continuation and a scope at once. Here it is three
 * objects, so that the cycle among them can end with the job. A builder owns a reference to the
 * first two. */
typedef struct kont__coroutine {
    kont_job *job;
    kont_continuation *completion; /* completes the job in its context */
    kont_value scope;              /* that context, as the block's receiver */
} kont__coroutine;

/* coroutine.c */

/* Makes a coroutine in `context`, and starts its parent-to-be. It is not attached yet. */
kont_exception *kont__coroutine_new(const kont__job_class *type, kont_context *context,
                                    kont__coroutine *coroutine);

/* CoroutineStart.DEFAULT. Takes the completion. If it throws, the job has failed with that too. */
kont_exception *kont__coroutine_start(kont__coroutine *coroutine, kont_function *block);

/* The same for a frame that is already created, which it takes. */
kont_exception *kont__coroutine_start_frame(kont_job *job, kont_continuation *frame);

/* Fails a coroutine that could not start. Takes `thrown`, and gives what to throw. */
kont_exception *kont__coroutine_abort(kont_job *job, kont_exception *thrown);

/* kont_start_unintercepted_or_return for a block, where a DispatchException counts as its cause. */
kont_result kont__start_in_place(kont_function *block, kont_value scope,
                                 kont_continuation *completion);

/* launch.c */

/* CoroutineStart.ATOMIC, as kont__coroutine_start. */
kont_exception *kont__coroutine_start_atomic(kont__coroutine *coroutine, kont_function *block);

/* A new reference to `context`, with Dispatchers.Default if it has no interceptor. */
kont_context *kont__with_dispatcher(kont_context *context);

/* scope.c */

/* coroutineScope, with a job of another class. */
kont_result kont__scope_of_class(const kont__job_class *type, kont_function *block,
                                 kont_continuation *caller);

/* The after_completion of a scope: resumes its caller, through the caller's interceptor. */
kont_exception *kont__scope_resume_caller(kont_job *job);

/* Makes and attaches the coroutine of a scope, which keeps `caller` if the scope suspends. */
kont_exception *kont__scope_new(const kont__job_class *type, kont_context *context,
                                kont_continuation *caller, kont__coroutine *coroutine);

/* Runs the block of a scope here, and gives what the block gave. Takes the completion. */
kont_result kont__scope_run(kont__coroutine *coroutine, kont_function *block);

/* Given that, gives the outcome of the scope: its job's, or suspended. Takes both arguments. */
kont_result kont__scope_end(kont_job *job, kont_result result);

#endif
