/* When suspendCoroutine involves the interceptor. */
#include "shared.h"

static k_result passes_on(k_ref wrapped, k_result result) {
    k_log_result("wrapper", result);
    return k_try_resume_with(wrapped, result);
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, passes_on));
}

static k_result log_and_wrap(k_ref continuation) {
    k_log("intercept");
    return wrap(continuation);
}

static k_result refuse(k_ref continuation) {
    (void)continuation;
    return k_throw(k_error("boom"));
}

static void resumed_later(void) {
    safe_start(k_park, k_completion(k_interceptor(wrap, k_ignore)));
    k_ref continuation = k_unpark();
    k_resume(continuation, k_int(7));
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(8))));
}

static k_result resumes(k_ref continuation) {
    k_log("block");
    return k_try_resume_with(continuation, k_return(k_int(7)));
}

enum {
    WRAP,
    LOG_AND_WRAP,
    REFUSE
};

static void resumed_inside(void) {
    static k_block *const intercept[] = {wrap, log_and_wrap, refuse};
    safe_start(resumes, k_completion(k_interceptor(intercept[k_parameter()], k_ignore)));
}

static const k_case cases[] = {
    {"safe/intercepted/later-resume-goes-through-wrapper", "SAFE-4 SAFE-7", "safe interception",
     resumed_later, NULL,
     "main  start       suspended\n"
     "main  wrapper     value 7\n"
     "main  call        value 7\n"
     "main  completion  value \"done\"\n"
     "main  second      thrown IllegalStateException#1\n"},
    {"safe/intercepted/resume-inside-skips-wrapper", "SAFE-7", "safe interception", resumed_inside,
     K_WITH(WRAP),
     "main  block\n"
     "main  call   value 7\n"
     "main  start  value \"done\"\n"},
    {"safe/intercepted/wrapper-is-made-before-block", "SAFE-8", "safe interception", resumed_inside,
     K_WITH(LOG_AND_WRAP),
     "main  intercept\n"
     "main  block\n"
     "main  call       value 7\n"
     "main  start      value \"done\"\n"},
    {"safe/intercepted/throwing-interceptor-skips-block", "SAFE-8", "safe interception",
     resumed_inside, K_WITH(REFUSE),
     "main  call   thrown boom\n"
     "main  start  value \"done\"\n"},
};
K_CASES(cases);
