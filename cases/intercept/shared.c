/* The interceptor that this topic's cases watch, and how they start a coroutine under it. */
#include "shared.h"

k_result intercept_pass_on(k_ref frame, k_result result) {
    k_log_result("wrapper", result);
    return k_try_resume_with(frame, result);
}

k_result intercept_wrap(k_ref frame) {
    k_ref wrapper = k_wrapper(frame, intercept_pass_on);
    k_log_value("intercept", wrapper);
    return k_return(wrapper);
}

k_result intercept_release(k_ref wrapper) {
    k_log_value("release", wrapper);
    return k_return_unit();
}

k_ref intercept_logging(void) {
    return k_interceptor(intercept_wrap, intercept_release);
}

k_result intercept_park(k_ref continuation) {
    k_result intercepted = k_intercepted(continuation);
    return k_is_thrown(intercepted) ? intercepted : k_park(intercepted.handle);
}

void intercept_start(k_ref function, k_ref context) {
    k_log_result("start", k_start_unintercepted_or_return(function, k_string("receiver"),
                                                          k_completion(context)));
}

k_result intercept_returns_done(k_frame *f, k_result in) {
    (void)f;
    if (k_is_thrown(in))
        return in;
    k_log("block");
    return k_return(k_string("done"));
}
