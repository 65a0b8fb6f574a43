/* How this topic's cases let go of their handles, and see what is left. */
#include "shared.h"

k_ref lifetime_hold_only(k_ref kept) {
    kept = k_drop_all_but(kept);
    k_log_int("frames", k_live_frames());
    return kept;
}

k_result lifetime_parks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    k_log("resumed");
    return in;
}

k_ref lifetime_suspend(k_ref function, k_ref receiver, k_ref completion) {
    k_result start = k_start_unintercepted_or_return(function, receiver, completion);
    if (!k_is_suspended(start))
        k_log_result("start", start);
    return k_unpark();
}

k_ref lifetime_payload(void) {
    return lifetime_suspend(k_function(lifetime_parks), NULL, k_completion(NULL));
}

void lifetime_start(k_ref function, k_ref context) {
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(context)));
}

static k_result log_the_end(k_result result) {
    k_log_ending("end", result);
    return k_return_unit();
}

void lifetime_start_steps(k_ref job, k_code code) {
    k_ref completion = k_continuation(k_plus(job, k_unconfined()), log_the_end);
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function_of(0, code), NULL, completion));
}

static k_result parks_task(void *data, const k_ref *arguments) {
    (void)data;
    k_park(arguments[1]);
    return k_return_unit();
}

k_ref lifetime_parking_dispatcher(void) {
    return k_dispatcher(k_always, parks_task, NULL);
}
