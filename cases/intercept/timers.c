/* The runtime's own timers, under an interceptor that is no dispatcher. */
#include <case.h>

static const char *wait_name;
static _Thread_local bool is_in_wrapper;

static k_result pass_on(k_ref wrapped, k_result result) {
    bool outer = is_in_wrapper;
    is_in_wrapper = true;
    k_result outcome = k_try_resume_with(wrapped, result);
    is_in_wrapper = outer;
    return outcome;
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, pass_on));
}

static k_result log_the_end(k_result result) {
    if (!is_in_wrapper)
        k_log("bypassed");
    k_log_ending(wait_name, result);
    k_signal(wait_name);
    return k_return_unit();
}

/* The timer may fire before the call has suspended. */
static void waits(const char *name, const k_step *wait) {
    wait_name = name;
    k_ref completion = k_continuation(k_interceptor(wrap, k_ignore), log_the_end);
    k_result result =
        k_start_unintercepted_or_return(k_function_of(0, k_steps(wait)), NULL, completion);
    if (k_is_suspended(result))
        k_await_signal(name);
    else
        k_log_ending(name, result);
}

static void each_timer(void) {
    k_gather_events();
    waits("delay", s_delay(2));
    waits("limit", s_with_timeout(2, k_steps(s_delay(INT64_MAX))));
    waits("on-timeout", s_select(k_steps(s_on_timeout(2, k_steps(s_value(k_int(1)))))));
    k_log_gathered();
}

static const k_case cases[] = {
    {"intercept/timers/end-through-the-wrapper", "CANCELLABLE-6",
     "threads interception delay timeouts timers select", each_timer, NULL,
     "main  delay       value unit\n"
     "main  limit       thrown TimeoutCancellationException#1\n"
     "main  on-timeout  value 1\n"},
};
K_CASES(cases);
