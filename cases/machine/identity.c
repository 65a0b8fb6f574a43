/* Which frames exist, seen through the identity of the raw continuation. */
#include "shared.h"

static k_result show_and_park(k_ref continuation) {
    k_log_value("frame", continuation);
    return k_park(continuation);
}

/* Its only suspend call is its last act, so it has no frame and no label. */
static k_result tail_call(k_ref caller) {
    return k_suspend_unintercepted_or_return(show_and_park, caller);
}

static k_result inner_call(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(show_and_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log("returning");
        return in;
    default:
        return k_impossible_label();
    }
}

enum {
    NO_CALL,
    TAIL_CALL,
    INNER_CALL
};

static k_result suspends_twice(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(show_and_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        if (k_parameter() == NO_CALL)
            in = k_suspend_unintercepted_or_return(show_and_park, f->self);
        else
            in = k_parameter() == TAIL_CALL ? tail_call(f->self) : k_call(inner_call, 0, f->self);
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void resume_twice(void) {
    start(k_function(suspends_twice), NULL);
    k_resume(k_unpark(), k_int(1));
    k_resume(k_unpark(), k_int(2));
}

static const k_case cases[] = {
    {"machine/identity/one-frame-serves-every-suspension", "MACHINE-6", "core", resume_twice,
     K_WITH(NO_CALL),
     "main  frame       object#1\n"
     "main  start       suspended\n"
     "main  frame       object#1\n"
     "main  completion  value 2\n"},
    {"machine/identity/inner-call-has-a-frame", "MACHINE-6", "core", resume_twice,
     K_WITH(INNER_CALL),
     "main  frame       object#1\n"
     "main  start       suspended\n"
     "main  frame       object#2\n"
     "main  returning\n"
     "main  completion  value 2\n"},
    {"machine/identity/tail-call-has-no-frame", "MACHINE-7", "core", resume_twice,
     K_WITH(TAIL_CALL),
     "main  frame       object#1\n"
     "main  start       suspended\n"
     "main  frame       object#1\n"
     "main  completion  value 2\n"},
};
K_CASES(cases);
