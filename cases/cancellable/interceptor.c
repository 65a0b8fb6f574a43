/* An interceptor that is no dispatcher: it holds back a result until the case passes it on. */
#include "shared.h"

static k_result held;

static k_result hold_back(k_ref wrapped, k_result result) {
    k_log_result("intercepted", result);
    (void)k_named("wrapped", wrapped);
    held = (k_result){result.outcome, k_keep(result.handle)};
    return k_return_unit();
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, hold_back));
}

static k_result refuse(k_ref continuation) {
    (void)continuation;
    return k_throw(k_error("error"));
}

static void held_back(void) {
    after_suspending(k_plus(k_named("job", k_job(NULL)), k_interceptor(wrap, k_ignore)));
    k_resume_with(k_lookup("wrapped"), held);
}

static void refused(void) {
    inside_block(k_interceptor(refuse, k_ignore));
}

static const k_case cases[] = {
    {"cancellable/interceptor/gets-the-cancellation", "CANCELLABLE-6 CANCELLABLE-17",
     "context interception cancellable jobs", held_back, K_WITH(CANCEL_JOB),
     "main  start          suspended\n"
     "main  intercepted    thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-cancelled\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/interceptor/does-not-cancel-promptly", "CANCELLABLE-26",
     "context interception cancellable jobs", held_back, K_WITH(INSTALL, RESUME, CANCEL_JOB),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  intercepted    value \"first\"\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  completion     value \"first\"\n"},
    {"cancellable/interceptor/throws-before-the-block", "INTERCEPT-13 CANCELLABLE-6",
     "interception cancellable", refused, K_WITH(STATE), "main  start  thrown error\n"},
};
K_CASES(cases);
