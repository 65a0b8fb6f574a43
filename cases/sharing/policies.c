/* When each policy starts and stops the upstream, in shareIn and in stateIn. */
#include "shared.h"

static k_ref lasting_upstream(void) {
    return k_flow(
        k_steps(s_finally(k_steps(s_log("upstream"), s_emit(k_int(1)), s_await_cancellation()),
                          k_steps(s_log("cleanup")))));
}

static void come_and_go(sharing_way way) {
    k_ref job = k_job(NULL);
    k_ref hot = sharing_share(way, lasting_upstream(), k_timed_scope_of(job));
    k_run_all();
    k_log("nobody-yet");
    k_ref first = sharing_subscribe(hot);
    k_ref second = sharing_subscribe(hot);
    sharing_cancel(first);
    k_log("one-left");
    sharing_cancel(second);
    k_log("none-left");
    k_advance(INT64_C(1) << 40);
    k_run_all();
    sharing_log_cache(way, hot);
    k_ref third = sharing_subscribe(hot);
    sharing_cancel(job);
    k_log_job_state("scope", job);
    k_log_job_state("subscriber", third);
    sharing_cancel(third);
}

static void subscribers_come_and_go(void) {
    sharing_in_each_way(come_and_go);
}

#define EAGER_START                                                                                \
    "main  upstream\n"                                                                             \
    "main  nobody-yet\n"
#define LAZY_START                                                                                 \
    "main  nobody-yet\n"                                                                           \
    "main  upstream\n"
#define NO_STOP                                                                                    \
    "main  one-left\n"                                                                             \
    "main  none-left\n"                                                                            \
    "main  cache       1\n"
#define STOP_AND_RESTART                                                                           \
    "main  one-left\n"                                                                             \
    "main  cleanup\n"                                                                              \
    "main  none-left\n"                                                                            \
    "main  cache       1\n"                                                                        \
    "main  upstream\n"
#define END_WITH_THE_SCOPE                                                                         \
    "main  cleanup\n"                                                                              \
    "main  scope       completed,cancelled\n"                                                      \
    "main  subscriber  active\n"

static void is_visited(sharing_way way) {
    k_ref job = k_job(NULL);
    k_ref hot = sharing_share(way, lasting_upstream(), k_timed_scope_of(job));
    k_run_all();
    sharing_visit(hot);
    sharing_log_cache(way, hot);
    sharing_cancel(job);
}

static void brief_subscriber_counts(void) {
    sharing_in_both_forms(k_parameter() == LAZILY ? k_lazily() : k_while_subscribed(10, INT64_MAX),
                          is_visited);
}

static const char started_by_a_visit[] = IN_BOTH_FORMS(
    "main  visit  value 0\n"
    "main  upstream\n"
    "main  cache  1\n"
    "main  cleanup\n");

static void is_cancelled_early(sharing_way way) {
    k_ref job = k_job(NULL);
    k_ref hot = sharing_share(way, lasting_upstream(), k_scope_of(job));
    sharing_cancel(job);
    k_log_job_state("scope", job);
    sharing_cancel(sharing_subscribe(hot));
}

static void cancelled_scope_starts_nothing(void) {
    sharing_in_each_way(is_cancelled_early);
}

static void is_slow_to_stop(sharing_way way) {
    k_ref job = k_job(NULL), may_end = k_job(NULL);
    k_ref upstream = k_flow(k_steps(s_finally(
        k_steps(s_log("upstream"), s_await_cancellation()),
        k_steps(s_with_context(k_non_cancellable(), k_steps(s_join(may_end))), s_log("cleanup")))));
    k_ref hot = sharing_share(way, upstream, k_scope_of(job));
    sharing_cancel(sharing_subscribe(hot));
    k_ref second = sharing_subscribe(hot);
    k_log("subscribed");
    sharing_cancel(may_end);
    sharing_cancel(second);
    sharing_cancel(job);
}

static void restart_waits_for_the_stop(void) {
    sharing_in_both_forms(k_while_subscribed(0, INT64_MAX), is_slow_to_stop);
}

#define NEEDS "context dispatchers jobs job-helpers flows sharing"
#define TIMED NEEDS " delay lists shared-flows state-flows"

static const k_case cases[] = {
    {"sharing/policies/eagerly-never-stops", "SHARING-1 SHARING-6 SHARING-12", TIMED,
     subscribers_come_and_go, K_WITH(EAGERLY),
     STARTED("Eagerly") IN_BOTH_FORMS(EAGER_START NO_STOP END_WITH_THE_SCOPE)},
    {"sharing/policies/lazily-never-stops", "SHARING-2 SHARING-6 SHARING-12", TIMED,
     subscribers_come_and_go, K_WITH(LAZILY),
     STARTED("Lazily") IN_BOTH_FORMS(LAZY_START NO_STOP END_WITH_THE_SCOPE)},
    {"sharing/policies/while-subscribed-stops-with-the-last", "SHARING-3 SHARING-6 SHARING-12",
     TIMED, subscribers_come_and_go, K_WITH(WHILE_SUBSCRIBED),
     STARTED("WhileSubscribed") IN_BOTH_FORMS(LAZY_START STOP_AND_RESTART END_WITH_THE_SCOPE)},
    {"sharing/policies/lazily-notices-a-brief-subscriber", "SHARING-2", TIMED " builders",
     brief_subscriber_counts, K_WITH(LAZILY), started_by_a_visit},
    {"sharing/policies/while-subscribed-notices-a-brief-subscriber", "SHARING-3 SHARING-4",
     TIMED " cancellable builders", brief_subscriber_counts, K_WITH(WHILE_SUBSCRIBED),
     started_by_a_visit},
    {"sharing/policies/cancelled-scope-starts-nothing", "SHARING-12",
     "context dispatchers jobs flows sharing", cancelled_scope_starts_nothing,
     K_WITH(LAZILY, WHILE_SUBSCRIBED),
     STARTED("Lazily") IN_BOTH_FORMS("main  scope  completed,cancelled\n")
         STARTED("WhileSubscribed") IN_BOTH_FORMS("main  scope  completed,cancelled\n")},
    {"sharing/policies/restart-waits-for-the-stop", "SHARING-12 SHARING-3", NEEDS " builders",
     restart_waits_for_the_stop, NULL,
     IN_BOTH_FORMS("main  upstream\n"
                   "main  subscribed\n"
                   "main  cleanup\n"
                   "main  upstream\n"
                   "main  cleanup\n")},
};
K_CASES(cases);
