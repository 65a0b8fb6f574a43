/* suspendCoroutine is built on the raw intrinsic, so the probes see the frame and not its guard. */
#include "shared.h"

static k_result resumes_at_once(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(k_int(1)));
}

static k_result parks(k_ref continuation) {
    k_park(k_named("guard", continuation));
    return k_return_unit();
}

static k_result suspends_once(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_coroutine(resumes_at_once, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_value("first", in.handle);
        f->label = 2;
        in = k_suspend_coroutine(parks, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_value("second", in.handle);
        return in;
    default:
        return k_impossible_label();
    }
}

static void only_a_real_suspension(void) {
    probe_watch(NULL);
    k_log_result("start", k_start_unintercepted_or_return(k_function(suspends_once), NULL,
                                                          k_completion(NULL)));
    k_resume(k_unpark(), k_int(2));
    k_remove_probes();
}

static const k_case cases[] = {
    {"probe/suspended/suspend-coroutine-reports-the-frame", "PROBE-7", "safe probes",
     only_a_real_suspension, NULL,
     "main  first       1\n"
     "main  suspended   object#1\n"
     "main  start       suspended\n"
     "main  resumed     object#1\n"
     "main  second      2\n"
     "main  completion  value 2\n"},
};
K_CASES(cases);
