/* Which exception a job ends with, and what becomes of the others. */
#include "shared.h"

static void child_gets_cancellation(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_complete_exceptionally(parent, k_error("error"));
    k_log_value("child-cause", cause_of(child));
    k_log_value("its-cause", k_cause(cause_of(child)));
}

static void late_child_gets_cause(void) {
    k_ref parent = k_job(NULL);
    end_job(parent);
    k_ref cause = cause_of(k_job(parent));
    k_log_value("child-cause", cause);
    k_log_value("its-cause", k_cause(cause));
}

static void ensure_active_names_failure(void) {
    k_ref job = async_parked(NULL);
    (void)k_complete_exceptionally(k_job(job), k_error("error"));
    for (int i = 0; i < 2; i++) {
        k_result result = k_ensure_active(job);
        k_log_bool("cancellation", k_is_thrown(result) && k_is_cancellation(result.handle));
        (void)log_cause(k_is_thrown(result) ? k_original(result.handle) : NULL);
        if (i == 0)
            k_resume(k_unpark(), k_unit());
    }
}

/* A parent has one parked child for each exception. They throw in order. */
static void children_throw(k_ref parent, const k_ref *exceptions, size_t count) {
    for (size_t i = 0; i < count; i++)
        (void)async_parked(parent);
    for (size_t i = 0; i < count; i++)
        k_resume_with_exception(k_unpark(), exceptions[i]);
    k_log_value("cause", cause_of(parent));
    log_suppressed(cause_of(parent));
}

static void first_failure_wins(void) {
    children_throw(k_job(NULL), (k_ref[]){k_error("first"), k_error("second")}, 2);
}

static void suppresses_each_once(void) {
    k_ref first = k_error("first");
    k_ref second = k_error("second");
    k_ref thrown[] = {first, second, k_cancellation("stop"), first, k_error("third"), second};
    children_throw(k_job(NULL), thrown, sizeof thrown / sizeof *thrown);
}

static void failures_after_cancellation(void) {
    k_ref parent = async_parked(NULL);
    k_ref body = k_unpark();
    (void)async_parked(parent);
    k_cancel(parent, k_cancellation("stop"));
    k_resume_with_exception(k_unpark(), k_error("first"));
    k_resume_with_exception(body, k_error("second"));
    k_log_value("cause", cause_of(parent));
    log_suppressed(cause_of(parent));
}

static void cancellation_after_failure(void) {
    k_ref job = async_parked(NULL);
    (void)k_complete_exceptionally(k_job(job), k_error("error"));
    k_cancel(job, k_cancellation("stop"));
    k_resume_with_exception(k_unpark(), k_cancellation("thrown"));
    k_log_value("cause", cause_of(job));
}

static void first_cancellation_stays(void) {
    k_ref job = async_parked(NULL);
    k_cancel(job, k_cancellation("stop"));
    k_cancel(job, k_cancellation("again"));
    k_resume_with_exception(k_unpark(), k_cancellation("thrown"));
    k_log_value("cause", cause_of(job));
    log_suppressed(cause_of(job));
}

static void suppressed_twice(void) {
    k_ref shared = k_error("shared");
    for (int i = 0; i < 2; i++) {
        k_ref parent = k_job(NULL);
        (void)async_parked(parent);
        (void)async_parked(parent);
        k_resume_with_exception(k_unpark(), k_error(i == 0 ? "one" : "other"));
        k_resume_with_exception(k_unpark(), shared);
        k_log_value("cause", cause_of(parent));
        log_suppressed(cause_of(parent));
    }
}

static void ensure_active_holds_cancellation(void) {
    k_ref job = k_job(NULL);
    k_ref stop = k_cancellation("stop");
    k_cancel(job, stop);
    k_result result = k_ensure_active(job);
    k_ref thrown = k_is_thrown(result) ? k_original(result.handle) : k_error("nothing");
    k_log_bool("holds-stop", k_same(thrown, stop) || k_same(k_cause(thrown), stop));
}

static void later_failure_has_first_as_cause(void) {
    k_ref first = k_error("first");
    k_ref second = k_exception(KCTS_THROWABLE, "second", first);
    children_throw(k_job(NULL), (k_ref[]){first, second, k_error("third")}, 3);
}

static void failures_look_alike(void) {
    children_throw(k_job(NULL), (k_ref[]){k_error("alike"), k_error("alike")}, 2);
}

static const k_case cases[] = {
    {"job/cause/child-of-failed-parent", "JOB-16", "exceptions jobs", child_gets_cancellation, NULL,
     "main  child-cause  CancellationException#1\n"
     "main  its-cause    error\n"},
    {"job/cause/late-child-of-failed-parent", "JOB-11 JOB-16", "exceptions jobs",
     late_child_gets_cause, K_WITH(FAIL),
     "main  child-cause  CancellationException#1\n"
     "main  its-cause    error  ~JOB-17 or null\n"},
    {"job/cause/late-child-of-cancelled-parent", "JOB-17", "exceptions jobs", late_child_gets_cause,
     K_WITH(CANCEL),
     "main  child-cause  stop\n"
     "main  its-cause    null\n"},
    {"job/ensure-active/failed", "JOB-48", "exceptions jobs builders", ensure_active_names_failure,
     NULL,
     "main  cancellation  true\n"
     "main  its-cause     error\n"
     "main  cancellation  true\n"
     "main  its-cause     error\n"},
    {"job/cause/first-failure-wins", "JOB-20", "exceptions jobs builders", first_failure_wins, NULL,
     "main  cause       first\n"
     "main  suppressed  second\n"
     "main  suppressed  null\n"},
    {"job/cause/each-failure-is-suppressed-once", "JOB-22", "exceptions jobs builders",
     suppresses_each_once, NULL,
     "main  cause       first\n"
     "main  suppressed  second\n"
     "main  suppressed  third\n"
     "main  suppressed  null\n"},
    {"job/cause/failures-after-cancellation", "JOB-21 JOB-20", "exceptions jobs builders",
     failures_after_cancellation, NULL,
     "main  cause       first\n"
     "main  suppressed  second\n"
     "main  suppressed  null\n"},
    {"job/cause/cancellation-after-failure", "JOB-21", "jobs builders", cancellation_after_failure,
     NULL, "main  cause  error\n"},
    {"job/cause/first-cancellation-stays", "JOB-22", "exceptions jobs builders",
     first_cancellation_stays, NULL,
     "main  cause       stop\n"
     "main  suppressed  null\n"},
    {"job/cause/one-failure-suppressed-in-two-trees", "JOB-20", "exceptions jobs builders",
     suppressed_twice, NULL,
     "main  cause       one\n"
     "main  suppressed  shared\n"
     "main  suppressed  null\n"
     "main  cause       other\n"
     "main  suppressed  shared\n"
     "main  suppressed  null\n"},
    {"job/ensure-active/keeps-the-cancellation", "JOB-48", "jobs", ensure_active_holds_cancellation,
     NULL, "main  holds-stop  true\n"},
    {"job/cause/failure-caused-by-the-first-is-kept", "JOB-20", "exceptions jobs builders",
     later_failure_has_first_as_cause, NULL,
     "main  cause       first\n"
     "main  suppressed  second  ~JOB-22 later 1\n"
     "main  suppressed  third\n"
     "main  suppressed  null\n"},
    {"job/cause/failure-like-the-first-is-kept", "JOB-20", "exceptions jobs builders",
     failures_look_alike, NULL,
     "main  cause       alike\n"
     "main  suppressed  alike\n"
     "main  suppressed  null\n"},
};
K_CASES(cases);
