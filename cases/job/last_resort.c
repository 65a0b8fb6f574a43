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

/* Each of these exceptions has another way out, or is the caller's own to deal with. */
static void nothing_is_lost(void) {
    k_install_uncaught(k_logger("last-resort"));
    (void)k_complete_exceptionally(k_job(NULL), k_error("of-job"));
    (void)k_complete_exceptionally(k_supervisor_job(NULL), k_error("of-supervisor"));
    (void)async_parked(NULL);
    k_resume_with_exception(k_unpark(), k_error("of-async"));
    (void)launch_parked(NULL);
    k_resume_with_exception(k_unpark(), k_cancellation("stop"));
    k_ref parent = k_job(NULL);
    (void)launch_parked(parent);
    (void)k_complete_exceptionally(parent, k_error("of-parent"));
    k_resume(k_unpark(), k_unit());
    k_install_uncaught(NULL);
    watch("cause", parent);
}

static k_result log_its_cause(k_ref exception) {
    k_log_value("last-resort-cause", k_cause(exception));
    return k_return_unit();
}

static void completion_handler_throws(void) {
    k_ref job = launch_parked(NULL);
    (void)k_invoke_on_completion(job, k_thrower("broken"));
    k_install_uncaught(k_lambda(log_its_cause));
    k_result resumed = k_try_resume_with(k_unpark(), k_return_unit());
    k_install_uncaught(NULL);
    k_log_outcome("resume", resumed);
    k_log_job_state("job", job);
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
    {"job/last-resort/handler-rethrows", "JOB-43", "jobs builders uncaught", handler_throws,
     K_WITH(WHAT_IT_GOT),
     "main  last-resort\n"
     "main  resume       returned\n"
     "main  cause        error\n"},
    {"job/last-resort/not-for-what-has-a-way-out", "JOB-40", "jobs builders uncaught",
     nothing_is_lost, NULL, "main  cause  of-parent\n"},
    {"job/last-resort/gets-a-completion-handlers-exception", "JOB-53",
     "exceptions jobs builders uncaught", completion_handler_throws, NULL,
     "main  last-resort-cause  broken\n"
     "main  resume             returned\n"
     "main  job                completed\n"},
};
K_CASES(cases);
