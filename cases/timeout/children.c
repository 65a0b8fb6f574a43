/* A block that launches a child and returns, and a launched coroutine that times out. */
#include "shared.h"

static k_result launch_child(k_ref context) {
    (void)k_launch(context, KCTS_START_UNDISPATCHED, waiting("child"));
    return k_return(k_string("result"));
}

static void child_ends(k_result outcome) {
    start_on_clock(limited(OR_NULL, 100, acting(launch_child)));
    k_resume_with(k_unpark(), outcome);
    k_run_all();
}

static void child_returns(void) {
    child_ends(k_return_unit());
}

static void child_fails(void) {
    child_ends(k_throw(k_error("error")));
}

static void dispatches_the_caller(void) {
    k_log_dispatches();
    child_returns();
}

static void child_is_late(void) {
    start_on_clock(limited(k_parameter(), 100, acting(launch_child)));
    k_advance(100);
    k_run_all();
}

static void escapes(void) {
    k_ref parent = k_job(NULL);
    k_ref context =
        k_plus(k_plus(parent, k_clock_dispatcher("clock")), k_logging_handler("handler"));
    k_ref job =
        k_launch(context, KCTS_START_UNDISPATCHED, limited(THROWING, 100, waiting("block")));
    (void)k_invoke_on_completion(job, k_logger("completed"));
    k_advance(100);
    k_run_all();
    k_log_job_state("job", job);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static k_result launch_child_elsewhere(k_ref context) {
    (void)k_launch(k_plus(context, k_queue_dispatcher("elsewhere")), KCTS_START_UNDISPATCHED,
                   waiting("child", .raw = true));
    return k_return(k_string("result"));
}

static void cancelled_on_the_way_back(void) {
    k_ref job = k_job(NULL);
    start_block(k_plus(job, k_clock_dispatcher("clock")),
                limited(OR_NULL, 100, acting(launch_child_elsewhere)));
    k_resume(k_unpark(), k_unit());
    k_log("cancelling");
    k_cancel(job, k_cancellation("stop"));
    k_run_all();
}

static const k_case cases[] = {
    {"timeout/children/are-waited-for", "TIMEOUT-3",
     "context cancellable dispatchers delay timeouts builders", child_returns, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  child          value unit\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  completion     value \"result\"\n"},
    {"timeout/children/failure-is-thrown", "TIMEOUT-3",
     "context cancellable dispatchers delay timeouts builders", child_fails, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  child          thrown error\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  completion     thrown error\n"},
    {"timeout/children/late-one-times-the-call-out", "TIMEOUT-3",
     "context cancellable dispatchers delay timeouts builders", child_is_late, K_WITH(THROWING),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  child        thrown TimeoutCancellationException#1  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  completion   thrown TimeoutCancellationException#1\n"},
    {"timeout/children/late-one-makes-or-null-return-null", "TIMEOUT-3 TIMEOUT-6",
     "context cancellable dispatchers delay timeouts builders", child_is_late, K_WITH(OR_NULL),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  child        thrown TimeoutCancellationException#1  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  completion   value null\n"},
    {"timeout/children/last-one-dispatches-the-caller", "TIMEOUT-4",
     "context cancellable dispatchers delay timeouts builders", dispatches_the_caller, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  dispatch       clock\n"
     "main  child          value unit\n"
     "main  clear-timeout  100\n"
     "main  dispatch       clock\n"
     "main  completion     value \"result\"\n"},
    {"timeout/uncaught/cancels-only-its-coroutine", "TIMEOUT-11",
     "context cancellable dispatchers delay timeouts jobs builders", escapes, NULL,
     "main  set-timeout  100\n"
     "main  block        thrown TimeoutCancellationException#1  ~CANCELLABLE-34 any-cancellation\n"
     "main  completed    TimeoutCancellationException#1\n"
     "main  job          completed,cancelled\n"
     "main  parent       active\n"},
    {"timeout/children/value-is-lost-on-the-way-back", "TIMEOUT-3 TIMEOUT-13",
     "context dispatchers delay timeouts jobs builders", cancelled_on_the_way_back, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  child          value unit\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  cancelling\n"
     "main  completion     thrown stop  ~BUILDER-40 any-cancellation\n"},
};
K_CASES(cases);
