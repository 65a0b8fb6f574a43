#include "shared.h"

static k_result echo(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_log_result("resumed", in);
        return in;
    default:
        return k_impossible_label();
    }
}

void result_pass_through(k_result result) {
    k_result started = k_start_unintercepted_or_return(k_function(echo), NULL, k_completion(NULL));
    if (!k_is_suspended(started))
        k_log_result("start", started);
    k_resume_with(k_unpark(), result);
}
