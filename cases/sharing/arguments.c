/* The arguments that shareIn and WhileSubscribed refuse. */
#include "shared.h"

/* It is added to a larger capacity, so that the sum is no reason to refuse it. */
static void negative_replay(void) {
    k_ref job = k_job(NULL);
    for (int policy = EAGERLY; policy <= WHILE_SUBSCRIBED; policy++) {
        k_ref upstream = k_buffer(k_flow(k_steps(s_log("upstream"))), 5, KCTS_SUSPEND);
        k_ref started = sharing_begin_policy(policy);
        k_log_outcome("share", k_try_share_in(upstream, k_scope_of(job), started, -2));
        k_run_all();
    }
    sharing_cancel(job);
}

/* A runtime whose policies are plain data can refuse one only where it is used. */
static void share_with_times(const char *form, bool is_state, int64_t stop, int64_t expiration) {
    k_ref job = k_job(NULL), upstream = k_flow_of(k_list(k_int(1)));
    k_result result = K_TRY(sharing, while_subscribed(stop, expiration));
    if (k_is_value(result))
        result = is_state ? K_TRY(sharing, state_in(upstream, k_scope_of(job), result.handle, NULL))
                          : k_try_share_in(upstream, k_scope_of(job), result.handle, 0);
    k_log_outcome(form, result);
    sharing_cancel(job);
}

static void negative_time(void) {
    const int *times = k_parameters();
    share_with_times("shareIn", false, times[0], times[1]);
    share_with_times("stateIn", true, times[0], times[1]);
}

static const char both_refuse[] =
    "main  shareIn  thrown IllegalArgumentException#1\n"
    "main  stateIn  thrown IllegalArgumentException#2\n";

#define NEEDS "dispatchers jobs flows sharing"

static const k_case cases[] = {
    {"sharing/arguments/negative-replay-after-a-buffer", "SHARING-11",
     NEEDS " context channel-flows", negative_replay, NULL,
     "main  started  Eagerly\n"
     "main  share    thrown IllegalArgumentException#1\n"
     "main  started  Lazily\n"
     "main  share    thrown IllegalArgumentException#2\n"
     "main  started  WhileSubscribed\n"
     "main  share    thrown IllegalArgumentException#3\n"},
    {"sharing/arguments/negative-stop-timeout", "SHARING-13", NEEDS " context", negative_time,
     K_WITH(-1, 10), both_refuse},
    {"sharing/arguments/negative-expiration", "SHARING-13", NEEDS " context", negative_time,
     K_WITH(10, -1), both_refuse},
};
K_CASES(cases);
