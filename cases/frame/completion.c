/* What a completion throws goes to the resumer, and never back into the coroutine. */
#include "shared.h"

static k_result throws(k_result result) {
    k_log_result("completion", result);
    return k_throw(k_error("rejected"));
}

static k_result outer(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_call(k_parks, 0, f->self));
    k_log_result("outer", in);
    return in;
}

static void after_value(void) {
    start(outer, k_continuation(NULL, throws));
    resume_parked(k_return(k_int(1)));
}

static void after_failure(void) {
    start(outer, k_continuation(NULL, throws));
    resume_parked(k_throw(k_error("boom")));
}

static k_result resumes_another(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    return k_try_resume_with(k_unpark(), in);
}

static void into_a_coroutine(void) {
    start(resumes_another, k_completion(NULL));
    start(outer, k_continuation(NULL, throws));
    resume_parked(k_return(k_int(1)));
}

static const k_case cases[] = {
    {"frame/completion/throws-to-the-resumer", "FRAME-8", "core", after_value, NULL,
     "main  start       suspended\n"
     "main  outer       value 1\n"
     "main  completion  value 1\n"
     "main  resume      thrown rejected\n"},
    {"frame/completion/throws-in-place-of-the-failure", "FRAME-8", "core", after_failure, NULL,
     "main  start       suspended\n"
     "main  outer       thrown boom\n"
     "main  completion  thrown boom\n"
     "main  resume      thrown rejected\n"},
    {"frame/completion/throws-into-the-resuming-coroutine", "FRAME-5 FRAME-8", "core",
     into_a_coroutine, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  outer       value 1\n"
     "main  completion  value 1\n"
     "main  completion  thrown rejected\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
