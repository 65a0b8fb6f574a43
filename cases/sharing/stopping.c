/*
 * The two times of WhileSubscribed. A row has the stop timeout, the replay expiration, and a
 * script. A number in that lets so many milliseconds pass, and then logs the cache.
 */
#include "shared.h"

enum {
    COMES = -1,
    LEAVES = -2,
    VISITS = -3,
    NEVER = -4,
    OVER_32_BITS = -5,
    AGES = INT32_MAX
};

static void play(sharing_way way) {
    k_ref job = k_job(NULL), subscriber = NULL;
    k_ref upstream = k_flow(k_steps(
        s_finally(k_steps(s_log("upstream"), s_delay(5), s_emit(k_int(1)), s_await_cancellation()),
                  k_steps(s_log("cleanup")))));
    k_ref hot = sharing_share(way, upstream, k_timed_scope_of(job));
    for (const int *step = k_parameters() + 2; *step; step++) {
        if (*step == COMES) {
            subscriber = sharing_subscribe(hot);
        } else if (*step == LEAVES) {
            sharing_cancel(subscriber);
        } else if (*step == VISITS) {
            sharing_visit(hot);
        } else {
            k_advance(*step);
            k_run_all();
            sharing_log_cache(way, hot);
        }
    }
    sharing_cancel(job);
    k_log_job_state("scope", job);
}

static int64_t milliseconds(int time) {
    return time == NEVER ? INT64_MAX : time == OVER_32_BITS ? (INT64_C(1) << 32) + 1 : time;
}

static void script(void) {
    const int *times = k_parameters();
    sharing_in_both_forms(k_while_subscribed(milliseconds(times[0]), milliseconds(times[1])), play);
}

#define STARTS "main  upstream\n"
#define STOPS "main  cleanup\n"
#define KEPT "main  cache  1\n"
#define RESET "main  cache  empty\n"
#define PLAYED(log) IN_BOTH_FORMS(log "main  scope  completed,cancelled\n")

#define NEEDS                                                                                      \
    "context cancellable dispatchers delay jobs lists job-helpers flows shared-flows state-flows " \
    "sharing"

static const k_case cases[] = {
    {"sharing/stopping/expiry-follows-each-stop", "SHARING-4 SHARING-5", NEEDS, script,
     K_WITH(10, 20, COMES, 50, LEAVES, 9, 1, 19, 1, COMES, 1, 4, LEAVES, 10, 20),
     PLAYED(STARTS KEPT KEPT STOPS KEPT KEPT RESET STARTS RESET KEPT STOPS KEPT RESET)},
    {"sharing/stopping/expiry-of-zero-waits-for-the-stop", "SHARING-4 SHARING-5", NEEDS, script,
     K_WITH(10, 0, COMES, 5, LEAVES, 9, 1), PLAYED(STARTS KEPT KEPT STOPS RESET)},
    {"sharing/stopping/stop-of-zero-does-not-wait-for-the-expiry", "SHARING-3 SHARING-5", NEEDS,
     script, K_WITH(0, 20, COMES, 5, LEAVES, 19, 1), PLAYED(STARTS KEPT STOPS KEPT RESET)},
    {"sharing/stopping/both-at-once", "SHARING-3 SHARING-5", NEEDS, script,
     K_WITH(0, 0, COMES, 5, LEAVES, COMES, 1, 4, LEAVES),
     PLAYED(STARTS KEPT STOPS STARTS RESET KEPT STOPS)},
    {"sharing/stopping/upstream-emits-until-the-stop", "SHARING-4", NEEDS, script,
     K_WITH(10, 20, COMES, LEAVES, 4, 1), PLAYED(STARTS RESET KEPT STOPS)},
    {"sharing/stopping/subscriber-calls-off-the-stop", "SHARING-4", NEEDS, script,
     K_WITH(10, 20, COMES, 5, LEAVES, 9, COMES, 1, 50, LEAVES, 9, 1),
     PLAYED(STARTS KEPT KEPT KEPT KEPT KEPT STOPS KEPT)},
    {"sharing/stopping/brief-subscriber-puts-off-the-stop", "SHARING-4", NEEDS " builders", script,
     K_WITH(10, 20, COMES, 5, LEAVES, 9, VISITS, 9, 1),
     PLAYED(STARTS KEPT KEPT "main  visit  value 0\n" KEPT STOPS KEPT)},
    {"sharing/stopping/subscriber-calls-off-the-expiry", "SHARING-5", NEEDS, script,
     K_WITH(10, 20, COMES, 5, LEAVES, 10, 19, COMES, 1, 50, LEAVES, 10, 19, 1),
     PLAYED(STARTS KEPT STOPS KEPT KEPT STARTS KEPT KEPT STOPS KEPT KEPT RESET)},
    {"sharing/stopping/largest-timeout-never-stops", "SHARING-4", NEEDS, script,
     K_WITH(NEVER, 1, COMES, 5, LEAVES, AGES, AGES), PLAYED(STARTS KEPT KEPT KEPT STOPS)},
    {"sharing/stopping/largest-expiration-keeps-the-cache", "SHARING-5", NEEDS, script,
     K_WITH(10, NEVER, COMES, 5, LEAVES, 10, AGES, AGES), PLAYED(STARTS KEPT STOPS KEPT KEPT KEPT)},
    {"sharing/stopping/timeout-over-32-bits", "SHARING-4", NEEDS, script,
     K_WITH(OVER_32_BITS, 0, COMES, 5, LEAVES, AGES), PLAYED(STARTS KEPT KEPT STOPS)},
    {"sharing/stopping/expiration-over-32-bits", "SHARING-5", NEEDS, script,
     K_WITH(0, OVER_32_BITS, COMES, 5, LEAVES, AGES), PLAYED(STARTS KEPT STOPS KEPT)},
};
K_CASES(cases);
