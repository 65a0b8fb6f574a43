/* A timer leaves the runtime's own clock, and the others are not affected. */
#include "shared.h"

static const k_step *timers(int count, k_ref job, int64_t milliseconds) {
    const k_step *timer = s_launch(job, KCTS_START_UNDISPATCHED, k_steps(s_delay(milliseconds)));
    return s_repeat(count, k_steps(timer));
}

/* In a binary heap the short ones are the rightmost path. The last of them fills the hole that the
 * cancelled one leaves, below two long ones. */
static void from_the_middle(void) {
    k_ref lasting = k_job(NULL), cancelled = k_job(NULL);
    const k_step *brief = timers(1, k_empty_context(), 1);
    k_code all =
        k_steps(brief, timers(1, lasting, HOUR), brief, timers(3, lasting, HOUR), brief,
                timers(1, cancelled, HOUR), timers(6, lasting, HOUR), brief, s_cancel(cancelled));
    k_do(k_steps(s_run_blocking(k_logging_handler("reported"),
                                k_steps(s_coroutine_scope(all), s_log("short-ones-ended"),
                                        s_cancel(lasting), s_join(lasting)))));
}

static void after_it_has_fired(void) {
    k_code times_out = k_steps(s_with_timeout(1, k_steps(s_delay(HOUR))));
    k_do(k_steps(
        s_run_blocking(k_logging_handler("reported"), k_steps(s_log_ending("call", times_out)))));
}

#define NEEDS "threads delay jobs blocking timers"

static const k_case cases[] = {
    {"delay/removal/from-among-longer-ones", "DELAY-5 DELAY-10", NEEDS " context builders",
     from_the_middle, NULL, "main  short-ones-ended\n"},
    {"delay/removal/of-a-timeout-that-has-fired", "TIMEOUT-5", NEEDS " timeouts",
     after_it_has_fired, NULL, "main  call  thrown TimeoutCancellationException#1\n"},
};
K_CASES(cases);
