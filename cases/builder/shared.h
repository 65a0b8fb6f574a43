/* The blocks, callers and contexts of the cases on builders. */
#ifndef CASES_BUILDER_SHARED_H
#define CASES_BUILDER_SHARED_H

#include <case.h>

/* A suspend function with no frame: if it suspends, that is the last thing that it does. */
typedef k_result builder_body(k_ref caller);

/* "value" */
builder_body builder_returns;
/* throw failure("error") */
builder_body builder_fails;
/* Logs `waiting`, and parks a cancellable continuation. */
builder_body builder_waits;
/* Logs `holding`, and parks the raw continuation, which no cancellation or dispatcher touches. */
builder_body builder_holds;

/* A builder's block that logs the body's outcome as `kind`, and then ends with it. */
k_ref builder_block(const char *kind, builder_body *body);
/* Launches such a block as a child of the coroutine that `caller` is a frame of. */
k_ref builder_child(k_ref caller, kcts_start start, const char *kind, builder_body *body);
/* The same on a queue dispatcher of its own, so that its end cannot continue its parent in place.
 */
void builder_child_elsewhere(k_ref caller, kcts_start start, builder_body *body);
/* The job in the context of a frame. */
k_ref builder_job_of(k_ref caller);

/* The job, a handler that logs `reported`, and the queue dispatcher `queue`. */
k_ref builder_context(k_ref job);
/* Cancels with an exception named `stop`. */
void builder_stop(k_ref job);
/* A job that was cancelled in that way. */
k_ref builder_cancelled_job(void);
/* Runs the queue, and in the mode LAZY then logs `start` for the job and runs it again. */
void builder_run(k_ref job, kcts_start start);

/* Calls the body in place, from a coroutine with just this context. Logs its outcome as `kind`. */
void builder_call(const char *kind, k_ref context, builder_body *body);
/* The same for deferred.await(), as `await`. */
void builder_await(k_ref deferred);

typedef enum builder_scope {
    COROUTINE_SCOPE,
    SUPERVISOR_SCOPE,
    SAME_CONTEXT,    /* withContext(EmptyCoroutineContext) */
    SAME_DISPATCHER, /* withContext of a new element */
    OTHER_DISPATCHER /* withContext of the queue dispatcher `other` */
} builder_scope;

/* The same for a scope, as `scope`. Its block logs the body's outcome as `block`. */
void builder_enter(builder_scope scope, k_ref context, builder_body *body);
/* builder_enter for withContext(added). */
void builder_with(k_ref added, k_ref context, builder_body *body);
/* Enters the scope of the row's parameter from a new job, runs the queue, and gives that job. */
k_ref builder_run_scope(builder_body *body);

#endif
