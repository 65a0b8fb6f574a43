/* A Duration is rounded up to whole milliseconds. */
#include <case.h>

static void delay_rounds_up(void) {
    k_call_in("delays", k_clock_dispatcher("clock"),
              k_steps(s_delay_nanoseconds(0), s_delay_nanoseconds(1), s_delay_nanoseconds(1000000),
                      s_delay_nanoseconds(1000001)));
    for (int i = 0; i < 3; i++) {
        k_advance(2);
        k_run_all();
    }
}

static void timeout_rounds_up(void) {
    k_call_in("timeout", k_clock_dispatcher("clock"),
              k_steps(s_with_timeout_nanoseconds(1500000, k_steps(s_stall()))));
    k_advance(2);
    k_run_all();
}

static void no_time(void) {
    k_call_in("call", k_clock_dispatcher("clock"),
              k_steps(s_delay_nanoseconds(-1), s_delay_nanoseconds(INT64_MIN),
                      s_log_ending("zero",
                                   k_steps(s_with_timeout_nanoseconds(0, k_steps(s_log("block"))))),
                      s_with_timeout_nanoseconds(-1, k_steps(s_log("block")))));
}

static void least_timeout(void) {
    k_call_in("timeout", k_timed_scope_of(NULL),
              k_steps(s_with_timeout_nanoseconds(1, k_steps(s_log("block"), s_stall()))));
    k_pass_until(0);
    k_pass_until(1);
}

static void longest(void) {
    k_call_in("call", k_timed_scope_of(NULL),
              k_steps(s_with_timeout_nanoseconds(INT64_MAX,
                                                 k_steps(s_delay_nanoseconds(INT64_MAX / 4)))));
    k_advance(INT64_MAX / 4 / K_MILLISECOND);
    k_run_all();
    k_log("nearly");
    k_advance(1);
    k_run_all();
}

static const k_case cases[] = {
    {"delay/durations/delay-rounds-up", "DELAY-19", "cancellable delay builders durations",
     delay_rounds_up, NULL,
     "main  schedule  1\n"
     "main  schedule  1\n"
     "main  schedule  2\n"
     "main  delays    value unit\n"},
    {"delay/durations/timeout-rounds-up", "DELAY-19",
     "cancellable dispatchers delay builders durations", timeout_rounds_up, NULL,
     "main  set-timeout  2\n"
     "main  timeout      thrown TimeoutCancellationException#1\n"},
    {"delay/durations/no-time", "DELAY-3 TIMEOUT-7", "delay builders durations", no_time, NULL,
     "main  zero  thrown TimeoutCancellationException#1\n"
     "main  call  thrown TimeoutCancellationException#2\n"},
    {"delay/durations/least-timeout-runs-its-block", "DELAY-19",
     "context cancellable dispatchers delay jobs builders durations", least_timeout, NULL,
     "main  block\n"
     "main  time     0\n"
     "main  timeout  thrown TimeoutCancellationException#1\n"
     "main  time     1\n"},
    {"delay/durations/long-ones-do-not-wrap-around", "DELAY-19",
     "context cancellable dispatchers delay jobs builders durations", longest, NULL,
     "main  nearly\n"
     "main  call    value unit\n"},
};
K_CASES(cases);
