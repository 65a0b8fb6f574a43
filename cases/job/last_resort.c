/* Failures that no CoroutineExceptionHandler takes. */
#include "shared.h"

/* Fails a root coroutine with `error`, while `last_resort` takes what is uncaught. */
static void fail_root(k_ref context, const kcts_lambda *last_resort) {
    k_ref job = launch_parked(context);
    k_install_uncaught(last_resort);
    k_result resumed = k_try_resume_with(k_unpark(), k_throw(k_error("error")));
    k_install_uncaught(NULL);
    k_log_outcome("resume", resumed);
    watch("cause", job);
}

/* The parameter: what the CoroutineExceptionHandler throws. */
enum {
    ANOTHER_FAILURE,
    WHAT_IT_GOT,
    A_CANCELLATION
};

static k_result throw_from_handler(void *data, const k_ref *arguments) {
    (void)data;
    if (k_parameter() == WHAT_IT_GOT)
        return k_throw(k_keep(arguments[1]));
    return k_throw(k_parameter() == A_CANCELLATION ? k_cancellation("stop") : k_error("broken"));
}

static k_ref throwing_handler(void) {
    return k_exception_handler(k_lambda_with(throw_from_handler, NULL));
}

static k_result log_call(k_ref exception) {
    (void)exception;
    k_log("last-resort");
    return k_return_unit();
}

static k_result log_in_full(k_ref exception) {
    k_log_value("last-resort", exception);
    k_log_message("message", exception);
    k_log_value("its-cause", k_cause(exception));
    log_suppressed(exception);
    return k_return_unit();
}

static void no_handler(void) {
    fail_root(NULL, k_logger("last-resort"));
}

static void handler_returns(void) {
    fail_root(k_logging_handler("reported"), k_logger("last-resort"));
}

static void handler_throws(void) {
    fail_root(throwing_handler(), k_lambda(log_call));
}

static void what_arrives(void) {
    fail_root(throwing_handler(), k_lambda(log_in_full));
}

static k_result log_and_throw(k_ref exception) {
    k_log_value("last-resort", exception);
    return k_throw(k_error("broken"));
}

static void last_resort_throws(void) {
    k_ref supervisor = k_supervisor_job(NULL);
    k_ref job = launch_parked(supervisor);
    start_join(job, NULL);
    (void)k_complete(supervisor);
    k_install_uncaught(k_lambda(log_and_throw));
    k_result resumed = k_try_resume_with(k_unpark(), k_throw(k_error("error")));
    k_install_uncaught(NULL);
    k_log_outcome("resume", resumed);
    watch("cause", job);
    k_log_job_state("supervisor", supervisor);
}

static const k_case cases[] = {
    {"job/last-resort/no-handler", "JOB-43", "jobs builders uncaught", no_handler, NULL,
     "main  last-resort  error\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/not-after-a-handler", "JOB-43", "jobs builders uncaught", handler_returns,
     NULL,
     "main  reported  error\n"
     "main  resume    returned\n"
     "main  cause     error\n"},
    {"job/last-resort/handler-throws", "JOB-43", "jobs builders uncaught", handler_throws,
     K_WITH(ANOTHER_FAILURE),
     "main  last-resort\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/gets-both-exceptions", "JOB-44", "exceptions jobs builders uncaught",
     what_arrives, K_WITH(ANOTHER_FAILURE),
     "main  last-resort  Throwable#1\n"
     "main  message      \"Exception while trying to handle coroutine exception\"\n"
     "main  its-cause    broken\n"
     "main  suppressed   error\n"
     "main  suppressed   Throwable#2\n"
     "main  suppressed   null\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/gets-a-rethrown-exception-as-it-is", "JOB-44",
     "exceptions jobs builders uncaught", what_arrives, K_WITH(WHAT_IT_GOT),
     "main  last-resort  error\n"
     "main  message      \"error\"\n"
     "main  its-cause    null\n"
     "main  suppressed   Throwable#1\n"
     "main  suppressed   null\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/handler-throws-a-cancellation", "JOB-43", "jobs builders uncaught",
     handler_throws, K_WITH(A_CANCELLATION),
     "main  last-resort\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/throws", "JOB-54", "jobs builders uncaught", last_resort_throws, NULL,
     "main  join         suspended\n"
     "main  last-resort  error  ~JOB-42 later 1\n"
     "main  completion   value unit\n"
     "main  resume       returned  ~JOB-44 or thrown *\n"
     "main  cause        error\n"
     "main  supervisor   completed\n"},
};
K_CASES(cases);
