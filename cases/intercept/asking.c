/* What intercepted() answers, and how often it asks the interceptor. */
#include "shared.h"

static k_result asks_twice(k_ref continuation) {
    k_named("frame", continuation);
    k_log_result("intercepted", k_intercepted(continuation));
    k_log_result("intercepted", k_intercepted(continuation));
    return intercept_park(continuation);
}

static k_result suspends_once(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(asks_twice, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return k_return(k_string("done"));
}

static void run_in(k_ref context) {
    intercept_start(k_function(suspends_once), context);
    k_resume(k_unpark(), k_int(7));
}

static void no_interceptor(void) {
    run_in(NULL);
}

static void cached(void) {
    run_in(intercept_logging());
}

static k_result declines(k_ref frame) {
    k_log_value("intercept", frame);
    return k_return(frame);
}

static void declined(void) {
    run_in(k_interceptor(declines, intercept_release));
}

static k_result holds_back(k_ref frame, k_result result) {
    k_log_result("wrapper", result);
    k_park(frame);
    return k_return_unit();
}

static k_result wraps_to_hold_back(k_ref frame) {
    return k_return(k_wrapper(frame, holds_back));
}

static void held_back(void) {
    run_in(k_interceptor(wraps_to_hold_back, intercept_release));
    k_log("later");
    k_resume(k_unpark(), k_int(8));
}

static void completion_is_no_frame(void) {
    k_log_result("intercepted",
                 k_intercepted(k_named("completion", k_completion(intercept_logging()))));
}

static const k_case cases[] = {
    {"intercept/asking/no-interceptor-gives-the-frame", "INTERCEPT-2", "interception",
     no_interceptor, NULL,
     "main  intercepted  value frame\n"
     "main  intercepted  value frame\n"
     "main  start        suspended\n"
     "main  resumed      7\n"
     "main  completion   value \"done\"\n"},
    {"intercept/asking/wrapper-is-cached", "INTERCEPT-4 INTERCEPT-1 INTERCEPT-7", "interception",
     cached, NULL,
     "main  intercept    object#1\n"
     "main  intercepted  value object#1\n"
     "main  intercepted  value object#1\n"
     "main  start        suspended\n"
     "main  wrapper      value 7\n"
     "main  resumed      7\n"
     "main  release      object#1  ~INTERCEPT-17 later 1\n"
     "main  completion   value \"done\"\n"},
    {"intercept/asking/declined-is-cached-and-not-released", "INTERCEPT-1 INTERCEPT-5",
     "interception", declined, NULL,
     "main  intercept    frame\n"
     "main  intercepted  value frame\n"
     "main  intercepted  value frame\n"
     "main  start        suspended\n"
     "main  resumed      7\n"
     "main  completion   value \"done\"\n"},
    {"intercept/asking/wrapper-decides-when-and-what", "INTERCEPT-1 INTERCEPT-7", "interception",
     held_back, NULL,
     "main  intercepted  value object#1\n"
     "main  intercepted  value object#1\n"
     "main  start        suspended\n"
     "main  wrapper      value 7\n"
     "main  later\n"
     "main  resumed      8\n"
     "main  release      object#1  ~INTERCEPT-17 later 1\n"
     "main  completion   value \"done\"\n"},
    {"intercept/asking/completion-is-not-intercepted", "INTERCEPT-3", "interception",
     completion_is_no_frame, NULL, "main  intercepted  value completion\n"},
};
K_CASES(cases);
