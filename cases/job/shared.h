/* What the cases on jobs share: ways to end a job, to look at it, and to hold it open. */
#ifndef CASES_JOB_SHARED_H
#define CASES_JOB_SHARED_H

#include <case.h>

/* The parameter of most rows. */
enum ending {
    COMPLETE,            /* complete(), or a body that returns "value" */
    FAIL,                /* with `error` */
    CANCEL,              /* with `stop` */
    CANCEL_WITHOUT_CAUSE /* not for a body */
};

/* Ends a CompletableJob as the row's parameter says. */
void end_job(k_ref job);
/* What a body or a CompletableDeferred ends with, as the row's parameter says. */
k_result ending_result(void);

/* Logs the job's cause when it completes. Returns the DisposableHandle. */
k_ref watch(const char *kind, k_ref job);
/* The exception that a complete job ended with. A job that has none ends the case. */
k_ref cause_of(k_ref job);
/* Logs `its-cause` and returns that. Unlike k_cause, it takes NULL. */
k_ref log_cause(k_ref exception);
/* Logs `child` for each of the job's children, and then `children` with their number. */
void log_children(k_ref job);
/* Logs `suppressed` for each suppressed exception, and then with null. */
void log_suppressed(k_ref exception);

/*
 * Coroutines that ignore cancellation and use no dispatcher: each starts undispatched, parks its
 * raw continuation, and ends with whatever k_unpark() is resumed with.
 */
k_ref launch_parked(k_ref context);
k_ref async_parked(k_ref context);
/* A block that logs `body` and returns "value". */
k_ref logging_block(void);

/* `suspend { job.join() }`, started in place. It logs `join`, and `completion` if it suspended. */
void start_join(k_ref job, k_ref context);
/* The same for `await`. */
void start_await(k_ref deferred, k_ref context);

/* The parameter of rows that come in both forms. */
enum waiting {
    JOIN,
    AWAIT
};

/* Makes `deferred`, and joins or awaits it as the row's parameter says. */
void wait_in(k_ref context);
/* Completes `deferred` with "value", and logs `complete`. */
void complete_deferred(void);

/* A lazy coroutine on a dispatcher that throws `refused`. */
k_ref refused_job(void);

#endif
