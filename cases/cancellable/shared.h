/*
 * One coroutine, `suspend { suspendCancellableCoroutine { ... } }`, and the steps that a row takes
 * with its continuation. The call's result shows as `start` if it did not suspend, and otherwise
 * as `completion`.
 */
#ifndef CASES_CANCELLABLE_SHARED_H
#define CASES_CANCELLABLE_SHARED_H

#include <case.h>

enum step {
    STATE = 1,            /* logs the three flags */
    RESUME,               /* with "first" */
    RESUME_AGAIN,         /* with "second" */
    RESUME_RESOURCE,      /* with "resource", and an onCancellation that logs */
    RESUME_IN_PLACE,      /* resumeUndispatched("first"), on the dispatcher named `queue` */
    FAIL,                 /* resumeWithException(error) */
    FAIL_IN_PLACE,        /* resumeUndispatchedWithException(error), on `queue` */
    FAIL_WITH_OWN,        /* resumeWithException(own), which is a CancellationException */
    CANCEL_WITH_OWN,      /* cancel(own) */
    CANCEL,               /* cancel(cause) */
    CANCEL_AGAIN,         /* cancel(other) */
    CANCEL_WITHOUT_CAUSE, /* cancel() */
    INSTALL,              /* invokeOnCancellation, with a handler that logs `handler` */
    INSTALL_AGAIN,        /* the same, with one that logs `handler2` */
    CANCEL_JOB,           /* job.cancel(stop), on the job named `job` */
    COMPLETE_JOB,         /* job.complete() */
    FAIL_JOB,             /* job.completeExceptionally(failure) */
    JOB_STATE,            /* logs the job's three flags */
    RUN,                  /* logs `run`, and runs the queued tasks */
};

/* A block that takes the row's steps. */
k_block take_steps;

/* Starts the coroutine with this block, and logs `start`. */
void start_cancellable(k_ref context, k_block *block);
/* Starts it and takes the row's steps once it has suspended. */
void after_suspending(k_ref context);
/* Starts it and takes the row's steps in its block. */
void inside_block(k_ref context);

/* Scenarios that take the row's steps: with no context, under the job `job`, or on the queue. */
void suspended(void);
void in_block(void);
void in_block_under_job(void);
void on_queue(void);
void queued_under_job(void);

/* A CoroutineExceptionHandler that logs the cause of what it gets. */
k_ref reporting_handler(void);
/* Starts the coroutine with that, under the job `job`, on the queue. Returns the continuation. */
k_ref suspend_with_reporting(void);

#endif
