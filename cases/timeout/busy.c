/* A block that never suspends, and moves the clock past its limit itself. */
#include "shared.h"

static k_result overrun(k_ref context) {
    k_advance(100);
    k_log_outcome("ensure-active", k_ensure_active(context));
    return k_return(k_string("late"));
}

static void returns(void) {
    start_on_clock(limited(k_parameter(), 100, acting(overrun)));
}

static k_result overrun_and_check(k_ref context) {
    k_advance(100);
    return k_ensure_active(context);
}

static void notices(void) {
    start_on_clock(limited(OR_NULL, 100, acting(overrun_and_check)));
}

static k_result overrun_and_stop(k_ref context) {
    (void)context;
    k_advance(100);
    return k_throw(k_cancellation("stop"));
}

static void throws(void) {
    start_on_clock(limited(OR_NULL, 100, acting(overrun_and_stop)));
}

static void overruns_the_outer_limit(void) {
    start_on_clock(limited(THROWING, 100, limited_inner(THROWING, 200, acting(overrun))));
}

static const char keeps_value[] =
    "main  set-timeout    100\n"
    "main  ensure-active  thrown TimeoutCancellationException#1\n"
    "main  start          value \"late\"\n";

static const k_case cases[] = {
    {"timeout/busy/keeps-its-value", "TIMEOUT-9", "context dispatchers delay timeouts jobs",
     returns, K_WITH(THROWING), keeps_value},
    {"timeout/busy/or-null-keeps-its-value", "TIMEOUT-9", "context dispatchers delay timeouts jobs",
     returns, K_WITH(OR_NULL), keeps_value},
    {"timeout/busy/keeps-its-cancellation", "TIMEOUT-9", "context dispatchers delay timeouts",
     throws, NULL,
     "main  set-timeout  100\n"
     "main  start        thrown stop\n"},
    {"timeout/busy/or-null-returns-null-if-it-checks", "TIMEOUT-5 TIMEOUT-6",
     "context dispatchers delay timeouts jobs", notices, NULL,
     "main  set-timeout  100\n"
     "main  start        value null\n"},
    {"timeout/busy/loses-its-value-to-an-outer-timeout", "TIMEOUT-9",
     "context dispatchers delay timeouts jobs", overruns_the_outer_limit, NULL,
     "main  set-timeout    100\n"
     "main  set-timeout    200\n"
     "main  ensure-active  thrown TimeoutCancellationException#1\n"
     "main  clear-timeout  200\n"
     "main  inner          thrown TimeoutCancellationException#1\n"
     "main  start          thrown TimeoutCancellationException#1\n"},
};
K_CASES(cases);
