/* Two suspensions of one frame, for which a runtime might use one continuation. */
#include "shared.h"

static k_result waits_twice(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_cancellable(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_log_result("call", in);
        f->label = 2;
        return k_suspend_cancellable(k_park, f->self);
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void first_is_stale(void) {
    k_ref completion = k_completion(k_queue_dispatcher("queue"));
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function(waits_twice), NULL, completion));
    k_ref first = k_unpark();
    k_must(k_invoke_on_cancellation(first, k_logger("first-handler")));
    k_resume(first, k_int(1));
    k_run_all();
    k_ref second = k_unpark();
    k_must(k_invoke_on_cancellation(second, k_logger("second-handler")));
    k_log_outcome("stale-resume", k_try_resume_with(first, k_return(k_int(2))));
    k_log_bool("stale-cancel", k_cancel_continuation(first, NULL));
    k_log_bool("cancel", k_cancel_continuation(second, k_error("cause")));
    k_run_all();
    k_log_continuation_state("first", first);
}

static const k_case cases[] = {
    {"cancellable/successive/first-has-no-hold-on-the-second",
     "CANCELLABLE-5 CANCELLABLE-8 CANCELLABLE-12", "cancellable dispatchers", first_is_stale, NULL,
     "main  start           suspended\n"
     "main  call            value 1\n"
     "main  stale-resume    thrown IllegalStateException#1\n"
     "main  stale-cancel    false\n"
     "main  second-handler  cause\n"
     "main  cancel          true\n"
     "main  completion      thrown cause\n"
     "main  first           completed\n"},
};
K_CASES(cases);
