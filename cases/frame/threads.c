/* A suspended frame belongs to no thread. */
#include "shared.h"

static k_result outer(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_call(logging_inner, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_value("outer", in.handle);
        f->label = 2;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_value("outer", in.handle);
        return k_throw(k_error("boom"));
    default:
        return k_impossible_label();
    }
}

static void resume_first(void) {
    resume_parked(k_return(k_int(1)));
}

static void resume_second(void) {
    resume_parked(k_return(k_int(2)));
}

static void follows_each_resumer(void) {
    start(outer, k_completion(NULL));
    k_on_thread("thread1", resume_first);
    k_on_thread("thread2", resume_second);
}

static const k_case cases[] = {
    {"frame/threads/chain-follows-each-resumer", "FRAME-3 FRAME-5", "threads", follows_each_resumer,
     NULL,
     "main     start       suspended\n"
     "thread1  inner       1\n"
     "thread1  outer       1\n"
     "thread1  resume      returned\n"
     "thread2  outer       2\n"
     "thread2  completion  thrown boom\n"
     "thread2  resume      returned\n"},
};
K_CASES(cases);
