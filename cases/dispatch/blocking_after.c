/* What is left when runBlocking has returned: its thread, and its dispatcher. */
#include "shared.h"

static k_result return_dispatcher(k_ref context) {
    return k_return(k_get(context, k_interceptor_key()));
}

static k_ref ended_loop(void) {
    return k_must(k_run_blocking(NULL, scope_block_of(return_dispatcher)));
}

static void thread_serves_the_next_call(void) {
    (void)ended_loop();
    k_do(k_steps(s_run_blocking(NULL, k_steps(s_log("block"), s_yield(), s_log("resumed")))));
}

static void timers_still_fire(void) {
    k_code times_out = k_steps(s_with_timeout(1, k_steps(s_await_cancellation())));
    k_ref loop = ended_loop();
    k_gather_events();
    k_launch(
        loop, KCTS_START_UNDISPATCHED,
        k_function_of(K_IN_SCOPE, k_steps(s_log_ending("delay", k_steps(s_delay(1))),
                                          s_log_ending("timeout", times_out), s_signal("done"))));
    k_await_signal("done");
    k_log_gathered();
}

static void limit_must_be_positive(void) {
    k_log_outcome("view", k_try_limited(ended_loop(), 0));
}

#define NEEDS "context threads blocking"

static const k_case cases[] = {
    {"dispatch/blocking-after/thread-serves-the-next-call", "DISPATCH-25",
     NEEDS " interception dispatchers", thread_serves_the_next_call, NULL,
     "main  block\n"
     "main  resumed\n"},
    {"dispatch/blocking-after/new-timers-still-fire", "DELAY-14",
     NEEDS " interception delay timeouts timers builders job-helpers", timers_still_fire, NULL,
     "main  delay    value unit\n"
     "main  timeout  thrown TimeoutCancellationException#1\n"},
    {"dispatch/blocking-after/limit-must-be-positive", "POOL-4", NEEDS " interception parallelism",
     limit_must_be_positive, NULL, "main  view  thrown IllegalArgumentException#1\n"},
};
K_CASES(cases);
