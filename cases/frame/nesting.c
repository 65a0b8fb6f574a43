/* A resume made while another is running is an ordinary nested call: nothing is queued. */
#include "shared.h"

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return in;
}

static k_result resumes_another(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    resume_parked(k_return(k_string("second")));
    return in;
}

static void from_a_coroutine(void) {
    start(resumes_another, k_completion(NULL));
    start(waits, k_completion(NULL));
    resume_parked(k_return(k_string("first")));
}

static k_result forward(k_result result) {
    k_log_result("forward", result);
    k_resume_with(k_unpark(), result);
    k_log("forwarded");
    return k_return_unit();
}

static void from_a_completion(void) {
    start(waits, k_continuation(NULL, forward));
    start(waits, k_completion(NULL));
    resume_parked(k_return(k_int(1)));
}

static k_result resumes_at_once(k_frame *f, k_result in) {
    (void)f;
    resume_parked(k_return(k_int(1)));
    return in;
}

static void from_a_start(void) {
    start(waits, k_completion(NULL));
    start(resumes_at_once, k_completion(NULL));
}

static const k_case cases[] = {
    {"frame/nesting/coroutine-resumes-another", "FRAME-3", "core", from_a_coroutine, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  resumed     \"second\"\n"
     "main  completion  value \"second\"\n"
     "main  resume      returned\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"},
    {"frame/nesting/completion-resumes-another", "FRAME-3 FRAME-4", "core", from_a_completion, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  resumed     1\n"
     "main  forward     value 1\n"
     "main  resumed     1\n"
     "main  completion  value 1\n"
     "main  forwarded\n"
     "main  resume      returned\n"},
    {"frame/nesting/start-resumes-another", "FRAME-3", "", from_a_start, NULL,
     "main  start       suspended\n"
     "main  resumed     1\n"
     "main  completion  value 1\n"
     "main  resume      returned\n"
     "main  start       value unit\n"},
};
K_CASES(cases);
