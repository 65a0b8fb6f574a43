/* catch and retry tell the collector's timeout from the upstream's, although the class is the same.
 */
#include <case.h>

enum handler {
    CATCH = 1,
    RETRY,
    RETRY_WHEN
};

static k_code collects_handling(k_code upstream) {
    k_code refuses = k_steps(s_log("handled"), s_value(k_bool(false)));
    k_ref flow = k_flow(upstream);
    if (k_parameter() == CATCH)
        flow = k_catch(flow, k_steps(s_log("handled"), s_rethrow(k_it)));
    else
        flow = k_parameter() == RETRY ? k_retry(flow, 1, refuses) : k_retry_when(flow, refuses);
    return k_steps(s_collect(flow, k_steps(s_log("got"))));
}

static void whose_timeout(void) {
    k_code waits = k_steps(s_delay(1000));
    k_ref scope = k_timed_scope_of(NULL);
    k_call_in("outside", scope, k_steps(s_with_timeout(10, collects_handling(waits))));
    k_pass_until(20);
    k_call_in("inside", scope, collects_handling(k_steps(s_with_timeout(10, waits))));
    k_pass_until(40);
}

static const char only_the_upstreams[] =
    "main  outside  thrown TimeoutCancellationException#1\n"
    "main  time     20\n"
    "main  handled\n"
    "main  inside   thrown TimeoutCancellationException#2\n"
    "main  time     40\n";

#define NEEDS "context cancellable dispatchers delay timeouts jobs builders flows"

static const k_case cases[] = {
    {"flow/timeouts/catch-takes-only-the-upstreams", "FLOW-23", NEEDS, whose_timeout, K_WITH(CATCH),
     only_the_upstreams},
    {"flow/timeouts/retry-takes-only-the-upstreams", "FLOW-23", NEEDS, whose_timeout, K_WITH(RETRY),
     only_the_upstreams},
    {"flow/timeouts/retry-when-takes-only-the-upstreams", "FLOW-23", NEEDS, whose_timeout,
     K_WITH(RETRY_WHEN), only_the_upstreams},
};
K_CASES(cases);
