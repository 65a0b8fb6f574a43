/* A job's cause, whichever function made the job. */
#include "shared.h"

enum kind {
    PLAIN,
    DEFERRED,
    LAUNCH,
    ASYNC,
    SUPERVISOR
};

static const char *const names[] = {"job", "deferred", "launch", "async", "supervisor"};

/* It is completing, and waits for two coroutines that are parked. */
static k_ref completing(enum kind kind) {
    k_ref job = kind == PLAIN        ? k_job(NULL)
                : kind == SUPERVISOR ? k_supervisor_job(NULL)
                : kind == DEFERRED   ? k_deferred(NULL)
                : kind == ASYNC      ? async_parked(NULL)
                                     : launch_parked(k_logging_handler("reported"));
    (void)async_parked(job);
    (void)async_parked(job);
    if (kind == LAUNCH || kind == ASYNC)
        k_resume(k_unpark(), k_unit());
    else if (kind == DEFERRED)
        (void)k_complete_with(job, k_return_unit());
    else
        (void)k_complete(job);
    return job;
}

static void keeps_the_given_cause(void) {
    for (enum kind kind = PLAIN; kind <= SUPERVISOR; kind++) {
        k_ref job = completing(kind);
        watch(names[kind], job);
        k_cancel(job, k_cancellation("stop"));
        k_resume(k_unpark(), k_unit());
        k_resume(k_unpark(), k_unit());
    }
}

static void keeps_both_failures(void) {
    for (enum kind kind = PLAIN; kind < SUPERVISOR; kind++) {
        k_ref job = completing(kind);
        k_resume_with_exception(k_unpark(), k_error("first"));
        k_resume_with_exception(k_unpark(), k_error("second"));
        k_log_value(names[kind], cause_of(job));
        k_log_value("suppressed", k_suppressed(cause_of(job), 0));
    }
}

static const k_case cases[] = {
    {"job/every-kind/keeps-the-given-cause", "JOB-4 JOB-26", "jobs deferred builders",
     keeps_the_given_cause, NULL,
     "main  job         stop\n"
     "main  deferred    stop\n"
     "main  launch      stop\n"
     "main  async       stop\n"
     "main  supervisor  stop\n"},
    {"job/every-kind/keeps-both-failures", "JOB-20", "exceptions jobs deferred builders",
     keeps_both_failures, NULL,
     "main  job         first\n"
     "main  suppressed  second\n"
     "main  deferred    first\n"
     "main  suppressed  second\n"
     "main  reported    first\n"
     "main  launch      first\n"
     "main  suppressed  second\n"
     "main  async       first\n"
     "main  suppressed  second\n"},
};
K_CASES(cases);
