/* A safe continuation owns the frame from the suspension to the resume, and at no other time. */
#include "shared.h"

static k_result resumes(k_ref continuation) {
    k_resume(continuation, k_int(7));
    return k_park(continuation);
}

static k_result resumes_and_throws(k_ref continuation) {
    k_resume(continuation, lifetime_payload());
    return k_throw(k_error("boom"));
}

enum {
    PARK,
    RESUME,
    RESUME_AND_THROW
};

static k_result body(k_frame *f, k_result in) {
    static k_block *const blocks[] = {k_park, resumes, resumes_and_throws};
    K_SUSPEND_ONCE(k_suspend_coroutine(blocks[k_parameter()], f->self));
    return in;
}

static k_ref start(void) {
    lifetime_start(k_function(body), NULL);
    return lifetime_hold_only(k_unpark());
}

static void abandoned(void) {
    start();
    lifetime_hold_only(NULL);
}

static void late_resume(void) {
    k_ref continuation = start();
    k_resume(continuation, k_int(7));
    continuation = lifetime_hold_only(continuation);
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(8))));
}

static void refused_value(void) {
    k_ref continuation = start();
    k_log_outcome("second", k_try_resume_with(continuation, k_return(lifetime_payload())));
    lifetime_hold_only(continuation);
}

static void overridden_value(void) {
    lifetime_start(k_function(body), NULL);
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/safe/abandoned-is-freed", "LIFETIME-1 LIFETIME-3", "safe destructors", abandoned,
     K_WITH(PARK),
     "main  start   suspended\n"
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/safe/second-resume-after-frame-is-freed", "LIFETIME-1 LIFETIME-5",
     "safe destructors", late_resume, K_WITH(PARK),
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  value 7\n"
     "main  frames      0\n"
     "main  second      thrown IllegalStateException#1\n"},
    {"lifetime/safe/holds-neither-frame-nor-refused-value", "LIFETIME-5 LIFETIME-6",
     "safe destructors", refused_value, K_WITH(RESUME),
     "main  start   value 7\n"
     "main  frames  0\n"
     "main  second  thrown IllegalStateException#1\n"
     "main  frames  0\n"},
    {"lifetime/safe/value-of-throwing-block-is-freed", "LIFETIME-6", "safe destructors",
     overridden_value, K_WITH(RESUME_AND_THROW),
     "main  start   thrown boom  ~SAFE-3 or value *\n"
     "main  frames  0\n"},
};
K_CASES(cases);
