#include "shared.h"

static k_result echo(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    k_log_result("resumed", in);
    return in;
}

void result_pass_through(k_result result) {
    k_result started = k_start_unintercepted_or_return(k_function(echo), NULL, k_completion(NULL));
    if (!k_is_suspended(started))
        k_log_result("start", started);
    k_resume_with(k_unpark(), result);
}
