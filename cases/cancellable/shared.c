#include "shared.h"

static k_result log_undelivered(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("on-cancellation", arguments[0]);
    k_log_value("undelivered", arguments[1]);
    return k_return_unit();
}

static void resume(k_ref continuation, k_result result) {
    k_log_outcome("resume", k_try_resume_with(continuation, result));
}

static void resume_in_place(k_ref continuation, k_result result) {
    k_log_outcome("resume", k_resume_undispatched(continuation, k_lookup("queue"), result));
}

static void take_step(int step, k_ref continuation) {
    switch (step) {
    case STATE:
        k_log_continuation_state("state", continuation);
        break;
    case RESUME:
        resume(continuation, k_return(k_string("first")));
        break;
    case RESUME_AGAIN:
        resume(continuation, k_return(k_string("second")));
        break;
    case RESUME_RESOURCE:
        k_log_outcome("resume", k_resume_on_cancellation(continuation, k_string("resource"),
                                                         k_lambda_with(log_undelivered, NULL)));
        break;
    case RESUME_IN_PLACE:
        resume_in_place(continuation, k_return(k_string("first")));
        break;
    case FAIL:
        resume(continuation, k_throw(k_error("error")));
        break;
    case FAIL_IN_PLACE:
        resume_in_place(continuation, k_throw(k_error("error")));
        break;
    case FAIL_WITH_OWN:
        resume(continuation, k_throw(k_cancellation("own")));
        break;
    case CANCEL_WITH_OWN:
        k_log_bool("cancel", k_cancel_continuation(continuation, k_cancellation("own")));
        break;
    case CANCEL:
        k_log_bool("cancel", k_cancel_continuation(continuation, k_error("cause")));
        break;
    case CANCEL_AGAIN:
        k_log_bool("cancel", k_cancel_continuation(continuation, k_error("other")));
        break;
    case CANCEL_WITHOUT_CAUSE:
        k_log_bool("cancel", k_cancel_continuation(continuation, NULL));
        break;
    case INSTALL:
        k_log_outcome("install", k_invoke_on_cancellation(continuation, k_logger("handler")));
        break;
    case INSTALL_AGAIN:
        k_log_outcome("install", k_invoke_on_cancellation(continuation, k_logger("handler2")));
        break;
    case CANCEL_JOB:
        k_cancel(k_lookup("job"), k_cancellation("stop"));
        k_log("job-cancelled");
        break;
    case COMPLETE_JOB:
        k_log_bool("job-completed", k_complete(k_lookup("job")));
        break;
    case FAIL_JOB:
        k_log_bool("job-failed", k_complete_exceptionally(k_lookup("job"), k_error("failure")));
        break;
    case JOB_STATE:
        k_log_job_state("job", k_lookup("job"));
        break;
    case RUN:
        k_log("run");
        k_run_all();
        break;
    default:
        k_log_int("unknown-step", step);
    }
}

k_result take_steps(k_ref continuation) {
    for (const int *step = k_parameters(); *step; step++)
        take_step(*step, continuation);
    return k_return_unit();
}

static k_result suspends_cancellably(k_frame *f, k_result in) {
    k_block *const *block = f->data;
    K_SUSPEND_ONCE(k_suspend_cancellable(*block, f->self));
    return in;
}

void start_cancellable(k_ref context, k_block *block) {
    k_block **captured = k_allocate(sizeof *captured);
    *captured = block;
    k_ref function = k_function(suspends_cancellably, .data = captured);
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(context)));
}

void after_suspending(k_ref context) {
    start_cancellable(context, k_park);
    k_must(take_steps(k_unpark()));
}

void inside_block(k_ref context) {
    start_cancellable(context, take_steps);
}

void suspended(void) {
    after_suspending(NULL);
}

void in_block(void) {
    inside_block(NULL);
}

void in_block_under_job(void) {
    inside_block(k_named("job", k_job(NULL)));
}

void on_queue(void) {
    after_suspending(k_queue_dispatcher("queue"));
}

void queued_under_job(void) {
    after_suspending(k_plus(k_named("job", k_job(NULL)), k_queue_dispatcher("queue")));
}

static k_result log_cause(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("reported-cause", k_cause(arguments[1]));
    return k_return_unit();
}

k_ref reporting_handler(void) {
    return k_exception_handler(k_lambda_with(log_cause, NULL));
}

k_ref suspend_with_reporting(void) {
    k_ref context = k_plus(k_named("job", k_job(NULL)), k_queue_dispatcher("queue"));
    start_cancellable(k_plus(context, reporting_handler()), k_park);
    return k_unpark();
}
