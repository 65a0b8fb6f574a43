/* In a chain, only the top frame is `suspended`, and each frame is `resumed` in its turn. */
#include "shared.h"

static k_result park_outer(k_ref continuation) {
    return k_park(k_named("outer", continuation));
}

static k_result park_inner(k_ref continuation) {
    return k_park(k_named("inner", continuation));
}

static k_result inner(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(park_inner, f->self));
    k_log_result("in-inner", in);
    return in;
}

static k_result outer(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(park_outer, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_call(inner, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        k_log_result("in-outer", in);
        return in;
    default:
        return k_impossible_label();
    }
}

static void unwinds(void) {
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function(outer), NULL, k_completion(NULL)));
    probe_watch(NULL);
    k_resume(k_unpark(), k_unit());
    k_resume_with(k_unpark(), k_parameter() ? k_throw(k_error("boom")) : k_return(k_int(1)));
    k_remove_probes();
}

static const k_case cases[] = {
    {"probe/resumed/fires-for-each-frame", "PROBE-3 PROBE-4", "probes", unwinds, K_WITH(false),
     "main  start       suspended\n"
     "main  resumed     outer\n"
     "main  suspended   inner\n"
     "main  resumed     inner\n"
     "main  in-inner    value 1\n"
     "main  resumed     outer\n"
     "main  in-outer    value 1\n"
     "main  completion  value 1\n"},
    {"probe/resumed/fires-for-an-exception-too", "PROBE-3", "probes", unwinds, K_WITH(true),
     "main  start       suspended\n"
     "main  resumed     outer\n"
     "main  suspended   inner\n"
     "main  resumed     inner\n"
     "main  in-inner    thrown boom\n"
     "main  resumed     outer\n"
     "main  in-outer    thrown boom\n"
     "main  completion  thrown boom\n"},
};
K_CASES(cases);
