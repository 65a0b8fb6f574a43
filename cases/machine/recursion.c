/*
 * A function that calls itself is handed a frame of its own class, just as when it is resumed.
 * The call must still get a new frame.
 */
#include "shared.h"

static k_result suspends_at_the_bottom(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_log_int("enter", f->n);
        f->label = 1;
        in = f->n == 0 ? k_suspend_unintercepted_or_return(k_park, f->self)
                       : k_call(suspends_at_the_bottom, f->n - 1, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_int("leave", f->n);
        return k_return(k_int(k_as_int(in.handle) + f->n));
    default:
        return k_impossible_label();
    }
}

static void before_suspending(void) {
    start(k_function(suspends_at_the_bottom, .n = 2), NULL);
    k_resume(k_unpark(), k_int(10));
}

static k_result suspends_at_each_level(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_log_int("enter", f->n);
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        if (f->n == 0)
            return in;
        f->label = 2;
        in = k_call(suspends_at_each_level, f->n - 1, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_int("leave", f->n);
        return in;
    default:
        return k_impossible_label();
    }
}

static void after_a_resume(void) {
    start(k_function(suspends_at_each_level, .n = 2), NULL);
    for (int i = 1; i <= 3; i++)
        k_resume(k_unpark(), k_int(i));
}

static const k_case cases[] = {
    {"machine/recursion/call-gets-its-own-frame", "MACHINE-4", "core", before_suspending, NULL,
     "main  enter       2\n"
     "main  enter       1\n"
     "main  enter       0\n"
     "main  start       suspended\n"
     "main  leave       0\n"
     "main  leave       1\n"
     "main  leave       2\n"
     "main  completion  value 13\n"},
    {"machine/recursion/call-after-a-resume-is-no-re-entry", "MACHINE-4", "core", after_a_resume,
     NULL,
     "main  enter       2\n"
     "main  start       suspended\n"
     "main  enter       1\n"
     "main  enter       0\n"
     "main  leave       1\n"
     "main  leave       2\n"
     "main  completion  value 3\n"},
};
K_CASES(cases);
