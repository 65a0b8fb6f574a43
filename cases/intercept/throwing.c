/* An exception from each of the three places where an interceptor's code runs, and from the
 * completion. */
#include "shared.h"

static k_ref block(void) {
    return k_function(intercept_returns_done);
}

static k_result throws(k_ref continuation) {
    (void)continuation;
    return k_throw(k_error("boom"));
}

static void start_refused(void) {
    k_ref completion = k_completion(k_interceptor(throws, intercept_release));
    k_log_outcome("start", k_start_coroutine(block(), NULL, completion));
}

static void create_refused(void) {
    k_ref completion = k_completion(k_interceptor(throws, intercept_release));
    k_log_outcome("create", k_create_coroutine(block(), NULL, completion));
}

static int attempts;

static k_result throws_at_first(k_ref frame) {
    k_result wrapper = intercept_wrap(frame);
    return ++attempts == 1 ? k_throw(k_error("boom")) : wrapper;
}

static void asked_again(void) {
    attempts = 0;
    k_ref completion = k_completion(k_interceptor(throws_at_first, intercept_release));
    k_ref coroutine = k_must(k_create_coroutine_unintercepted(block(), NULL, completion));
    k_log_result("intercepted", k_intercepted(coroutine));
    k_resume(k_must(k_intercepted(coroutine)), k_unit());
}

static k_result wrapper_throws(k_ref frame, k_result result) {
    k_log_result("wrapper", result);
    return throws(frame);
}

static k_result wraps_to_throw(k_ref frame) {
    return k_return(k_wrapper(frame, wrapper_throws));
}

static void in_wrapper(void) {
    k_ref completion = k_completion(k_interceptor(wraps_to_throw, intercept_release));
    k_log_outcome("start", k_start_coroutine(block(), NULL, completion));
}

static void in_release(void) {
    k_ref completion = k_completion(k_interceptor(intercept_wrap, throws));
    k_log_outcome("start", k_start_coroutine(block(), NULL, completion));
}

static k_result rejects(k_result result) {
    k_log_result("completion", result);
    return k_throw(k_error("rejected"));
}

static void in_completion(void) {
    k_log_outcome("start",
                  k_start_coroutine(block(), NULL, k_continuation(intercept_logging(), rejects)));
}

static const k_case cases[] = {
    {"intercept/throws/start-runs-nothing", "INTERCEPT-13", "create interception", start_refused,
     NULL, "main  start  thrown boom\n"},
    {"intercept/throws/create-runs-nothing", "INTERCEPT-13", "create interception", create_refused,
     NULL, "main  create  thrown boom\n"},
    {"intercept/throws/failure-is-not-cached", "INTERCEPT-13", "create interception", asked_again,
     NULL,
     "main  intercept    object#1\n"
     "main  intercepted  thrown boom\n"
     "main  intercept    object#2\n"
     "main  wrapper      value unit\n"
     "main  block\n"
     "main  release      object#2\n"
     "main  completion   value \"done\"\n"},
    {"intercept/throws/wrapper-reaches-resumer", "INTERCEPT-14", "create interception", in_wrapper,
     NULL,
     "main  wrapper  value unit\n"
     "main  start    thrown boom\n"},
    {"intercept/throws/release-loses-the-result", "INTERCEPT-14", "create interception", in_release,
     NULL,
     "main  intercept  object#1\n"
     "main  wrapper    value unit\n"
     "main  block\n"
     "main  start      thrown boom\n"},
    {"intercept/throws/completion-does-not-prevent-the-release", "INTERCEPT-7 FRAME-8",
     "create interception", in_completion, NULL,
     "main  intercept   object#1\n"
     "main  wrapper     value unit\n"
     "main  block\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  value \"done\"\n"
     "main  start       thrown rejected\n"},
};
K_CASES(cases);
