/* When the sharing coroutine begins; and WhileSubscribed with only one of its times. */
#include "shared.h"

static void starts_in_a_task(sharing_way way) {
    k_ref job = k_job(NULL);
    sharing_share(way, k_flow(k_steps(s_log("upstream"))), k_scope_of(job));
    k_log("returned");
    k_run_all();
    sharing_cancel(job);
}

static void eagerly(void) {
    sharing_in_both_forms(k_eagerly(), starts_in_a_task);
}

/* The subscriber leaves at the time 0. */
static void visit_with_times(int64_t stop_timeout, int64_t expiration) {
    k_ref job = k_job(NULL);
    k_ref upstream = k_flow(
        k_steps(s_emit(k_int(1)), s_log_ending("upstream", k_steps(s_await_cancellation()))));
    k_ref hot = k_share_in(upstream, k_timed_scope_of(job),
                           k_while_subscribed(stop_timeout, expiration), 1);
    sharing_cancel(sharing_subscribe(hot));
    for (int time = 1; time <= 2; time++) {
        k_pass_until(time);
        k_log_list("cache", k_replay_cache(hot));
    }
    sharing_cancel(job);
}

static void only_a_stop_timeout(void) {
    visit_with_times(2, INT64_MAX);
}

static void only_an_expiration(void) {
    visit_with_times(0, 2);
}

#define TIMED                                                                                      \
    "context dispatchers jobs flows sharing cancellable delay lists job-helpers shared-flows"

static const k_case cases[] = {
    {"sharing/beginning/eagerly-waits-for-its-dispatcher", "SHARING-16",
     "context dispatchers jobs flows sharing", eagerly, NULL,
     IN_BOTH_FORMS("main  returned\n"
                   "main  upstream\n")},
    {"sharing/beginning/only-a-stop-timeout", "SHARING-4 SHARING-5", TIMED, only_a_stop_timeout,
     NULL,
     "main  time      1\n"
     "main  cache     1\n"
     "main  upstream  cancelled\n"
     "main  time      2\n"
     "main  cache     1\n"},
    {"sharing/beginning/only-an-expiration", "SHARING-3 SHARING-5", TIMED, only_an_expiration, NULL,
     "main  upstream  cancelled\n"
     "main  time      1\n"
     "main  cache     1\n"
     "main  time      2\n"
     "main  cache     empty\n"},
};
K_CASES(cases);
