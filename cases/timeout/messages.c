/* What the exception says. */
#include "shared.h"

static k_result log_message(k_result result) {
    k_log_message("message", result.handle);
    return k_return_unit();
}

static void time_out(void) {
    k_ref completion = k_continuation(k_clock_dispatcher("clock"), log_message);
    k_ref block = limited(THROWING, k_parameter(), waiting(NULL));
    k_result started = k_start_unintercepted_or_return(block, k_unit(), completion);
    if (k_is_thrown(started))
        (void)log_message(started);
    k_advance(k_parameter());
    k_run_all();
}

static const k_case cases[] = {
    {"timeout/message/names-the-limit", "TIMEOUT-12",
     "exceptions cancellable dispatchers delay timeouts", time_out, K_WITH(1500),
     "main  set-timeout  1500\n"
     "main  message      \"Timed out waiting for 1500 ms\"\n"},
    {"timeout/message/with-no-time", "TIMEOUT-12", "exceptions delay timeouts", time_out, NULL,
     "main  message  \"Timed out immediately\"\n"},
};
K_CASES(cases);
