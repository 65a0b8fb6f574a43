/* A label that no suspension point has. The twin needs Java's reflection to make one. */
#include "shared.h"

static k_result corrupt_and_park(k_ref continuation) {
    k_frame *frame = k_frame_of(continuation);
    if (frame)
        frame->label = 7;
    return k_park(continuation);
}

static k_result suspends_once(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(corrupt_and_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log("resumed");
        return in;
    default:
        return k_impossible_label();
    }
}

static void impossible_label(void) {
    start(k_function(suspends_once), NULL);
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return_unit()));
}

static const k_case cases[] = {
    {"machine/labels/impossible-label-fails-the-coroutine", "MACHINE-11", "", impossible_label,
     NULL,
     "main  start       suspended\n"
     "main  completion  thrown IllegalStateException#1\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
