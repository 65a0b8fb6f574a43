/* A frame holds its wrapper and the wrapper its frame, yet the two are freed. */
#include "shared.h"

static k_result passes_on(k_ref frame, k_result result) {
    return k_try_resume_with(frame, result);
}

static k_result wrap(k_ref frame) {
    return k_return(k_wrapper(frame, passes_on));
}

enum {
    SUSPEND,
    RETURN,
    RELEASE_THROWS
};

static k_result release(k_ref wrapper) {
    (void)wrapper;
    k_log("release");
    return k_parameter() == RELEASE_THROWS ? k_throw(k_error("boom")) : k_return_unit();
}

static k_result parks_wrapper(k_ref continuation) {
    k_park(k_must(k_intercepted(continuation)));
    return k_parameter() == RETURN ? k_return(k_int(7)) : k_suspended();
}

static k_result body(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(parks_wrapper, f->self));
    return in;
}

static k_ref start(void) {
    lifetime_start(k_function(body), k_interceptor(wrap, release));
    return k_unpark();
}

static void resumed(void) {
    k_ref continuation = lifetime_hold_only(start());
    k_resume(continuation, k_int(7));
    lifetime_hold_only(NULL);
}

static void abandoned(void) {
    lifetime_hold_only(start());
    lifetime_hold_only(NULL);
}

static void never_released(void) {
    start();
    lifetime_hold_only(NULL);
}

static void release_throws(void) {
    k_ref wrapper = start();
    k_log_outcome("resume", k_try_resume_with(wrapper, k_return(lifetime_payload())));
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/intercepted/held-by-its-wrapper", "LIFETIME-1 LIFETIME-2",
     "interception destructors", resumed, K_WITH(SUSPEND),
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  release  ~INTERCEPT-17 later 1\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
    {"lifetime/intercepted/abandoned-is-freed", "LIFETIME-3", "interception destructors", abandoned,
     K_WITH(SUSPEND),
     "main  start   suspended\n"
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/intercepted/freed-though-never-released", "LIFETIME-2", "interception destructors",
     never_released, K_WITH(RETURN),
     "main  release  ~INTERCEPT-8 extra\n"
     "main  start   value 7\n"
     "main  frames  0\n"},
    {"lifetime/intercepted/freed-though-release-throws", "LIFETIME-2 LIFETIME-6",
     "interception destructors", release_throws, K_WITH(RELEASE_THROWS),
     "main  start    suspended\n"
     "main  release  ~INTERCEPT-17 later 1\n"
     "main  completion  value object#1  ~INTERCEPT-14 extra ~INTERCEPT-14 or thrown boom\n"
     "main  resume   thrown boom  ~INTERCEPT-14 or returned\n"
     "main  frames   0\n"},
};
K_CASES(cases);
