/* delay on a dispatcher whose clock the case advances: what the runtime asks of it. */
#include "shared.h"

enum {
    SECOND,
    ZERO,
    MINUS_ONE,
    SMALLEST,
    ALMOST_LARGEST,
    OVER_32_BITS
};

static const int64_t times[] = {1000, 0, -1, INT64_MIN, INT64_MAX - 1, (INT64_C(1) << 32) + 1};

static k_result before_and_after(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log("Before"), k_delay(times[k_parameter()], f->self));
    if (k_is_thrown(in))
        return in;
    k_log("After");
    return k_return_unit();
}

static void waits_for_the_clock(void) {
    start_delaying(k_clock_dispatcher("clock"), k_function(before_and_after));
    k_advance(times[k_parameter()] - 1);
    k_run_all();
    k_log("nearly");
    k_advance(1);
    k_run_all();
}

static void needs_no_dispatch(void) {
    k_log_dispatches();
    start_delaying(k_clock_dispatcher("clock"), k_function(before_and_after));
    k_advance(1000);
    k_log("advanced");
}

static k_result delays_twice_then_throws(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_delay(1, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_delay(INT64_C(1) << 32, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return k_is_thrown(in) ? in : k_throw(k_error("error"));
    default:
        return k_impossible_label();
    }
}

static void each_call_asks_for_its_own_time(void) {
    start_delaying(k_clock_dispatcher("clock"), k_function(delays_twice_then_throws));
    k_advance(1);
    k_advance(INT64_C(1) << 32);
}

static void at_an_edge(void) {
    start_delaying(k_clock_dispatcher("clock"), k_function(before_and_after));
    k_advance(INT64_MAX);
}

static const char at_once[] =
    "main  Before\n"
    "main  After\n"
    "main  start   value unit\n";

static const k_case cases[] = {
    {"delay/clock/before-and-after", "DELAY-1", "cancellable dispatchers delay",
     waits_for_the_clock, K_WITH(SECOND),
     "main  Before\n"
     "main  schedule    1000\n"
     "main  start       suspended\n"
     "main  nearly\n"
     "main  After\n"
     "main  completion  value unit\n"},
    {"delay/clock/needs-no-dispatch", "DELAY-2", "cancellable delay", needs_no_dispatch,
     K_WITH(SECOND),
     "main  Before\n"
     "main  schedule    1000\n"
     "main  start       suspended\n"
     "main  After\n"
     "main  completion  value unit\n"
     "main  advanced\n"},
    {"delay/clock/two-delays-then-a-failure", "DELAY-17", "cancellable delay",
     each_call_asks_for_its_own_time, NULL,
     "main  schedule    1\n"
     "main  start       suspended\n"
     "main  schedule    4294967296\n"
     "main  completion  thrown error\n"},
    {"delay/clock/zero", "DELAY-3", "delay", at_an_edge, K_WITH(ZERO), at_once},
    {"delay/clock/minus-one", "DELAY-3", "delay", at_an_edge, K_WITH(MINUS_ONE), at_once},
    {"delay/clock/smallest-time", "DELAY-3", "delay", at_an_edge, K_WITH(SMALLEST), at_once},
    {"delay/clock/almost-largest-time", "DELAY-4", "cancellable delay", at_an_edge,
     K_WITH(ALMOST_LARGEST),
     "main  Before\n"
     "main  schedule    9223372036854775806\n"
     "main  start       suspended\n"
     "main  After\n"
     "main  completion  value unit\n"},
    {"delay/clock/time-over-32-bits", "DELAY-1", "cancellable dispatchers delay",
     waits_for_the_clock, K_WITH(OVER_32_BITS),
     "main  Before\n"
     "main  schedule    4294967297  ~DELAY-17 or *\n"
     "main  start       suspended\n"
     "main  schedule    more  ~DELAY-17 extra ~DELAY-17 or * ~DELAY-17 later\n"
     "main  schedule    more  ~DELAY-17 extra ~DELAY-17 or * ~DELAY-17 later\n"
     "main  nearly\n"
     "main  After\n"
     "main  completion  value unit\n"},
};
K_CASES(cases);
