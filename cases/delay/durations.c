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
};
K_CASES(cases);
