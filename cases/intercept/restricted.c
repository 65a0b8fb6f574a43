/* A restricted coroutine accepts the empty context and no other. */
#include "shared.h"

static k_result pauses(k_ref continuation) {
    k_log_result("intercepted", k_intercepted(k_named("frame", continuation)));
    return k_park(continuation);
}

static k_result body(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(pauses, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return k_return(k_string("done"));
}

static k_ref restricted(void) {
    return k_function(body, .arity = 1, .restricted = true);
}

static void in_empty_context(void) {
    intercept_start(restricted(), NULL);
    k_resume(k_unpark(), k_int(7));
}

static void with_interceptor(void) {
    intercept_start(restricted(), intercept_logging());
}

static void with_element(void) {
    k_ref completion = k_completion(k_element("a", k_key()));
    k_log_outcome("create", k_create_coroutine(restricted(), k_string("receiver"), completion));
}

static const k_case cases[] = {
    {"intercept/restricted/runs-in-empty-context", "INTERCEPT-2 INTERCEPT-12", "interception",
     in_empty_context, NULL,
     "main  intercepted  value frame\n"
     "main  start        suspended\n"
     "main  resumed      7\n"
     "main  completion   value \"done\"\n"},
    {"intercept/restricted/refuses-an-interceptor", "INTERCEPT-12", "interception",
     with_interceptor, NULL, "main  start  thrown IllegalArgumentException#1\n"},
    {"intercept/restricted/refuses-any-element", "INTERCEPT-12", "create context", with_element,
     NULL, "main  create  thrown IllegalArgumentException#1\n"},
};
K_CASES(cases);
