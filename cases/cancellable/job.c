/* A continuation and the job in its context, with no dispatcher between them. */
#include "shared.h"

static void under_job(void) {
    after_suspending(k_named("job", k_job(NULL)));
}

static void under_cancelled_job(void) {
    k_ref job = k_job(NULL);
    k_cancel(job, k_cancellation("stop"));
    inside_block(job);
}

static void under_completed_job(void) {
    k_ref job = k_job(NULL);
    (void)k_complete(job);
    inside_block(job);
}

static void with_exception_handler(void) {
    after_suspending(k_logging_handler("reported"));
}

static k_result count_cancellation(void *count, const k_ref *arguments) {
    (void)arguments;
    ++*(int *)count;
    return k_return_unit();
}

/* Three continuations wait under one job. The second is resumed, and so leaves it. */
static void cancels_those_that_still_wait(void) {
    int *cancelled = k_allocate(sizeof *cancelled);
    k_ref job = k_job(NULL);
    k_ref waiting[3];
    for (int i = 0; i < 3; i++) {
        start_cancellable(job, k_park);
        waiting[i] = k_unpark();
        k_must(k_invoke_on_cancellation(waiting[i], k_lambda_with(count_cancellation, cancelled)));
    }
    k_resume(waiting[1], k_string("first"));
    k_cancel(job, k_cancellation("stop"));
    k_log_int("handlers", *cancelled);
    k_log_continuation_state("second", waiting[1]);
}

static const k_case cases[] = {
    {"cancellable/job/cancelled", "CANCELLABLE-17 CANCELLABLE-9", "cancellable jobs", under_job,
     K_WITH(CANCEL_JOB, STATE, RESUME),
     "main  start          suspended\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-cancelled\n"
     "main  state          completed,cancelled\n"
     "main  resume         returned\n"},
    {"cancellable/job/completed", "CANCELLABLE-17", "cancellable jobs", under_job,
     K_WITH(COMPLETE_JOB),
     "main  start          suspended\n"
     "main  completion     thrown CancellationException#1\n"
     "main  job-completed  true\n"},
    {"cancellable/job/failed", "CANCELLABLE-17", "cancellable jobs", under_job, K_WITH(FAIL_JOB),
     "main  start       suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  job-failed  true\n"},
    {"cancellable/job/cancelled-inside-block", "CANCELLABLE-17 CANCELLABLE-11", "cancellable jobs",
     in_block_under_job, K_WITH(INSTALL, CANCEL_JOB, STATE),
     "main  install        returned\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-cancelled\n"
     "main  state          completed,cancelled\n"
     "main  start          thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~CANCELLABLE-37\n"
     "main  install        returned\n"
     "main  job-cancelled\n"
     "main  state          active\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  start          thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/job/cancels-those-that-still-wait", "CANCELLABLE-17 CANCELLABLE-12",
     "cancellable jobs", cancels_those_that_still_wait, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  handlers    2\n"
     "main  second      completed\n"},
    {"cancellable/job/survives-cancelled-continuation", "CANCELLABLE-18", "cancellable jobs",
     under_job, K_WITH(CANCEL, JOB_STATE, COMPLETE_JOB),
     "main  start          suspended\n"
     "main  completion     thrown cause\n"
     "main  cancel         true\n"
     "main  job            active\n"
     "main  job-completed  true\n"},
    {"cancellable/job/survives-exception", "CANCELLABLE-18", "cancellable jobs", under_job,
     K_WITH(FAIL, JOB_STATE, COMPLETE_JOB),
     "main  start          suspended\n"
     "main  completion     thrown error\n"
     "main  resume         returned\n"
     "main  job            active\n"
     "main  job-completed  true\n"},
    {"cancellable/job/cancelled-before-the-call", "CANCELLABLE-19", "cancellable jobs",
     under_cancelled_job, K_WITH(STATE, INSTALL, RESUME),
     "main  state    completed,cancelled\n"
     "main  handler  stop\n"
     "main  install  returned\n"
     "main  resume   returned\n"
     "main  start    thrown stop\n"},
    {"cancellable/job/completed-before-the-call", "CANCELLABLE-19", "cancellable jobs",
     under_completed_job, K_WITH(STATE),
     "main  state  completed,cancelled\n"
     "main  start  thrown CancellationException#1\n"},
    {"cancellable/job/cancelled-inside-block-after-value", "CANCELLABLE-25", "cancellable jobs",
     in_block_under_job, K_WITH(INSTALL, RESUME, CANCEL_JOB),
     "main  install        returned\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  handler        stop\n"
     "main  start          thrown stop\n"},
    {"cancellable/job/cancelled-inside-block-after-exception", "CANCELLABLE-23", "cancellable jobs",
     in_block_under_job, K_WITH(FAIL, CANCEL_JOB),
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  start          thrown error\n"},
    {"cancellable/job/active-job-lets-value-through", "CANCELLABLE-3", "cancellable jobs",
     in_block_under_job, K_WITH(RESUME),
     "main  resume  returned\n"
     "main  start   value \"first\"\n"},
    {"cancellable/job/ignored-exception-is-not-reported", "CANCELLABLE-10", "cancellable jobs",
     with_exception_handler, K_WITH(CANCEL, FAIL),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
