/* The label says where to go on. A call that does not suspend falls through to the same place. */
#include "shared.h"

static k_result second_point(k_ref continuation) {
    return k_parameter() ? k_park(continuation) : k_return(k_string("at once"));
}

static k_result three_points(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_log("begin");
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_value("first", in.handle);
        f->label = 2;
        in = k_suspend_unintercepted_or_return(second_point, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_value("second", in.handle);
        f->label = 3;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 3:
        if (k_is_thrown(in))
            return in;
        k_log_value("third", in.handle);
        return k_return_unit();
    default:
        return k_impossible_label();
    }
}

static void resume_all(void) {
    start(k_function(three_points), NULL);
    for (int i = 1; i <= (k_parameter() ? 3 : 2); i++) {
        k_log_int("resume", i);
        k_resume(k_unpark(), k_int(i));
    }
}

static const k_case cases[] = {
    {"machine/labels/each-resume-runs-one-stretch", "MACHINE-1", "core", resume_all, K_WITH(true),
     "main  begin\n"
     "main  start       suspended\n"
     "main  resume      1\n"
     "main  first       1\n"
     "main  resume      2\n"
     "main  second      2\n"
     "main  resume      3\n"
     "main  third       3\n"
     "main  completion  value unit\n"},
    {"machine/labels/call-that-returns-falls-through", "MACHINE-2", "core", resume_all,
     K_WITH(false),
     "main  begin\n"
     "main  start       suspended\n"
     "main  resume      1\n"
     "main  first       1\n"
     "main  second      \"at once\"\n"
     "main  resume      2\n"
     "main  third       2\n"
     "main  completion  value unit\n"},
};
K_CASES(cases);
