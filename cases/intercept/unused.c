/* A frame that has a wrapper, and goes on without it. */
#include "shared.h"

enum {
    SUSPEND,
    RETURN,
    THROW
};

static k_result asks_for_wrapper(k_ref continuation) {
    k_named("frame", continuation);
    k_must(k_intercepted(continuation));
    if (k_parameter() == THROW)
        return k_throw(k_error("boom"));
    return k_parameter() == RETURN ? k_return(k_int(7)) : k_suspended();
}

static k_result body(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(asks_for_wrapper, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("block", in.handle);
    return k_return(k_string("done"));
}

static void start(void) {
    intercept_start(k_function(body), intercept_logging());
}

static k_result tail_call(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_suspend_unintercepted_or_return(asks_for_wrapper, caller);
}

static void start_reference(void) {
    k_ref reference = k_function(NULL, .frameless = tail_call, .kind = KCTS_REFERENCE);
    intercept_start(reference, intercept_logging());
}

static void raw_resume(void) {
    start();
    k_resume(k_lookup("frame"), k_int(7));
}

static void wrapper_is_no_frame(void) {
    start();
    k_log_result("intercepted", k_intercepted(k_must(k_intercepted(k_lookup("frame")))));
}

static k_result only_logs(k_ref frame, k_result result) {
    (void)frame;
    k_log_result("wrapper", result);
    return k_return_unit();
}

static k_result wraps_to_drop(k_ref frame) {
    k_ref wrapper = k_wrapper(frame, only_logs);
    k_log_value("intercept", wrapper);
    return k_return(wrapper);
}

/* A runtime may answer with the frame or a wrapper. No second resume must reach the frame then. */
static void after_completion(void) {
    intercept_start(k_function(body), k_interceptor(wraps_to_drop, intercept_release));
    k_ref frame = k_lookup("frame");
    k_resume(frame, k_int(7));
    k_ref dead = k_must(k_intercepted(frame));
    if (k_same(dead, frame))
        k_log("still-the-frame");
    else
        k_log_outcome("resume", k_try_resume_with(dead, k_throw(k_error("late"))));
}

static const k_case cases[] = {
    {"intercept/unused/raw-resume-bypasses-but-releases", "INTERCEPT-6 INTERCEPT-7", "interception",
     raw_resume, K_WITH(SUSPEND),
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  block       7\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  value \"done\"\n"},
    {"intercept/unused/wrapper-is-not-wrapped-again", "INTERCEPT-3", "interception",
     wrapper_is_no_frame, K_WITH(SUSPEND),
     "main  intercept    object#1\n"
     "main  start        suspended\n"
     "main  intercepted  value object#1\n"},
    {"intercept/unused/direct-return-is-not-released", "INTERCEPT-8", "interception", start,
     K_WITH(RETURN),
     "main  intercept  object#1\n"
     "main  block      7\n"
     "main  start      value \"done\"\n"},
    {"intercept/unused/direct-throw-is-not-released", "INTERCEPT-8", "interception", start,
     K_WITH(THROW),
     "main  intercept  object#1\n"
     "main  start      thrown boom\n"},
    {"intercept/unused/frame-under-reference-is-not-released", "INTERCEPT-8 INTERCEPT-11",
     "interception", start_reference, K_WITH(RETURN),
     "main  intercept  object#1\n"
     "main  start      value 7\n"},
    {"intercept/unused/completed-frame-gives-dead-continuation", "INTERCEPT-9", "interception",
     after_completion, K_WITH(SUSPEND),
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  block       7\n"
     "main  release     object#1\n"
     "main  completion  value \"done\"\n"
     "main  resume      thrown IllegalStateException#1\n"},
};
K_CASES(cases);
