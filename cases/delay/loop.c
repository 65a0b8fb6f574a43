/* delay in real time, on the event loop of runBlocking. No log depends on an upper bound. */
#include "shared.h"

static int64_t began;

static k_result measures_a_delay(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(began = k_now(), k_delay(10, f->self));
    k_log_waited(began, 10);
    return in;
}

static void waits_at_least_the_time(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, k_scope_block(measures_a_delay)));
}

static k_result outlasts_long_timers(k_frame *f, k_result in) {
    /* Beside an hour: times that wrap in 32 bits, as nanoseconds, or when added to the present. */
    const int64_t times[] = {HOUR,
                             (INT64_C(1) << 32) + 1,
                             INT64_MAX / K_MILLISECOND - 1,
                             INT64_MAX / K_MILLISECOND + 1,
                             INT64_MAX - 1,
                             INT64_MAX};
    switch (f->label) {
    case 0:
        k_spill(f, 0, k_job(NULL));
        for (size_t i = 0; i < sizeof times / sizeof *times; i++)
            (void)launch_timer(k_plus(k_context_of(f->self), k_local(f, 0)), times[i], "too-early");
        f->label = 1;
        in = k_delay(3, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log("short");
        stop_job(k_local(f, 0));
        f->label = 2;
        in = k_join(k_local(f, 0), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void short_overtakes_long(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, k_scope_block(outlasts_long_timers)));
}

static k_result yields_until_timer_fires(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        k_spill(f, 0, launch_timer(k_context_of(f->self), 1, "timer"));
        f->label = 1;
        /* fall through */
    case 1:
        while (k_is_value(in) && K_ASK(jobs, is_active(k_local(f, 0)))) {
            in = k_yield(f->self);
            if (k_is_suspended(in))
                return in;
        }
        return in;
    default:
        return k_impossible_label();
    }
}

static void fires_on_a_busy_loop(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, k_scope_block(yields_until_timer_fires)));
}

static void cancelled_loop_ends(void) {
    for (int i = 0; i < 2; i++) {
        k_code waits = k_steps(s_delay(i == 0 ? 1 : HOUR));
        k_code block = k_steps(s_cancel_self(), s_log_ending("delay", waits));
        k_log_ending("run-blocking", k_run_blocking(NULL, k_function_of(K_IN_SCOPE, block)));
    }
}

static const k_case cases[] = {
    {"delay/loop/waits-at-least-the-time", "DELAY-7 DELAY-8", "delay blocking timers",
     waits_at_least_the_time, NULL,
     "main  waited        true\n"
     "main  run-blocking  returned\n"},
    {"delay/loop/short-overtakes-long-and-huge", "DELAY-7 DELAY-10 DELAY-5",
     "context delay jobs builders blocking timers", short_overtakes_long, NULL,
     "main  short\n"
     "main  run-blocking  returned\n"},
    {"delay/loop/fires-while-others-yield", "DELAY-10",
     "context dispatchers delay jobs builders blocking timers", fires_on_a_busy_loop, NULL,
     "main  timer\n"
     "main  run-blocking  returned\n"},
    {"delay/loop/cancelled-run-blocking-ends-after-a-delay", "DELAY-5 DISPATCH-24",
     "context delay jobs blocking timers", cancelled_loop_ends, NULL,
     "main  delay         cancelled\n"
     "main  run-blocking  cancelled\n"
     "main  delay         cancelled\n"
     "main  run-blocking  cancelled\n"},
};
K_CASES(cases);
