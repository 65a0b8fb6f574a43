/* A cancellation handler that throws, at each of the three moments when it can be called. */
#include "shared.h"

static void inside_cancel(void) {
    k_must(k_invoke_on_cancellation(suspend_with_reporting(), k_thrower("error")));
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_log("job-cancelled");
    k_run_all();
}

static void inside_install(void) {
    k_ref continuation = suspend_with_reporting();
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_log_outcome("install", k_invoke_on_cancellation(continuation, k_thrower("error")));
    k_run_all();
}

static void at_dispatch(void) {
    k_ref continuation = suspend_with_reporting();
    k_must(k_invoke_on_cancellation(continuation, k_thrower("error")));
    k_resume(continuation, k_string("first"));
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_log("job-cancelled");
    k_run_all();
}

static k_result throw_cancellation(k_ref cause) {
    (void)cause;
    return k_throw(k_cancellation("stop"));
}

static void a_cancellation(void) {
    k_ref continuation = suspend_with_reporting();
    k_must(k_invoke_on_cancellation(continuation, k_lambda(throw_cancellation)));
    k_log_bool("cancel", k_cancel_continuation(continuation, k_error("cause")));
    k_run_all();
    k_log_job_state("job", k_lookup("job"));
    (void)k_complete(k_lookup("job"));
}

static const k_case cases[] = {
    {"cancellable/handler/throws-inside-cancel", "CANCELLABLE-16",
     "exceptions context cancellable dispatchers jobs", inside_cancel, NULL,
     "main  start           suspended\n"
     "main  reported-cause  error\n"
     "main  job-cancelled\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/handler/throws-inside-install", "CANCELLABLE-16",
     "exceptions context cancellable dispatchers jobs", inside_install, NULL,
     "main  start           suspended\n"
     "main  reported-cause  error\n"
     "main  install         returned\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/handler/throws-at-dispatch", "CANCELLABLE-16",
     "exceptions context cancellable dispatchers jobs", at_dispatch, NULL,
     "main  start           suspended\n"
     "main  job-cancelled\n"
     "main  reported-cause  error  ~CANCELLABLE-41 earlier 1  ~CANCELLABLE-41 later 1\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/handler/throws-a-cancellation", "CANCELLABLE-16 CANCELLABLE-18",
     "exceptions context cancellable dispatchers jobs", a_cancellation, NULL,
     "main  start           suspended\n"
     "main  reported-cause  stop\n"
     "main  cancel          true\n"
     "main  completion      thrown cause\n"
     "main  job             active\n"},
};
K_CASES(cases);
