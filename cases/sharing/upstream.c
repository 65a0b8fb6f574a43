/* Where the upstream of shareIn and stateIn runs, and what follows when it ends. */
#include "shared.h"

static void completes(sharing_way way) {
    k_ref job = k_job(NULL);
    k_ref hot =
        sharing_share(way, k_flow(k_steps(s_log("upstream"), s_emit(k_int(1)))), k_scope_of(job));
    k_ref first = sharing_subscribe(hot);
    k_ref second = sharing_subscribe(hot);
    k_log_job_state("subscriber", first);
    sharing_cancel(first);
    sharing_cancel(second);
    sharing_log_cache(way, hot);
    sharing_cancel(sharing_subscribe(hot));
    k_log_job_state("scope", job);
    sharing_cancel(job);
}

static void normal_end(void) {
    sharing_in_each_way(completes);
}

#define ENDED(restart)                                                                             \
    IN_BOTH_FORMS(                                                                                 \
        "main  upstream\n"                                                                         \
        "main  subscriber  active\n"                                                               \
        "main  cache       1\n" restart "main  scope  active\n")

static void fails_under(k_ref job, sharing_way way) {
    k_ref upstream =
        k_flow(k_steps(s_log("upstream"), s_emit(k_int(1)), s_stall(), s_throw("error")));
    k_ref hot = sharing_share(way, upstream, k_scope_of(job));
    k_ref subscriber = sharing_subscribe(hot);
    k_proceed();
    k_log_job_state("scope", job);
    k_log_job_state("subscriber", subscriber);
    sharing_cancel(subscriber);
    sharing_cancel(sharing_subscribe(hot));
    sharing_log_cache(way, hot);
    sharing_cancel(job);
}

static void fails_under_a_job(sharing_way way) {
    fails_under(k_job(NULL), way);
}

static void fails_under_a_supervisor(sharing_way way) {
    fails_under(k_supervisor_job(NULL), way);
}

static void failure_cancels_the_scope(void) {
    sharing_in_each_way(fails_under_a_job);
}

static void failure_ends_the_sharing(void) {
    sharing_in_each_way(fails_under_a_supervisor);
}

#define FAILED(scope)                                                                              \
    WITH_EACH_POLICY(                                                                              \
        IN_BOTH_FORMS("main  upstream\n"                                                           \
                      "main  reported    error\n"                                                  \
                      "main  scope       " scope "\n"                                              \
                      "main  subscriber  active\n"                                                 \
                      "main  cache       1\n"))

static void looks_around(sharing_way way) {
    k_ref job = k_job(NULL), key = k_key();
    k_ref scope = k_plus(k_plus(job, k_element("of-the-scope", key)), k_queue_dispatcher("own"));
    k_ref upstream = k_flow(k_steps(s_log_dispatcher("on"), s_log_element("with", key)));
    sharing_cancel(sharing_subscribe(sharing_share(way, upstream, scope)));
    k_ref moved = k_flow_on(upstream, k_queue_dispatcher("other"));
    sharing_cancel(sharing_subscribe(sharing_share(way, moved, scope)));
    sharing_cancel(job);
}

static void runs_in_the_scope(void) {
    sharing_in_each_way(looks_around);
}

#define NEEDS "context dispatchers jobs lists flows shared-flows state-flows sharing"

static const k_case cases[] = {
    {"sharing/upstream/that-has-ended-restarts-only-while-subscribed", "SHARING-6 SHARING-3", NEEDS,
     normal_end, EVERY_POLICY,
     STARTED("Eagerly") ENDED("") STARTED("Lazily") ENDED("") STARTED("WhileSubscribed")
         ENDED("main  upstream\n")},
    {"sharing/upstream/failure-cancels-the-scope", "SHARING-6", NEEDS " cancellable",
     failure_cancels_the_scope, EVERY_POLICY, FAILED("completed,cancelled")},
    {"sharing/upstream/failure-ends-the-sharing-under-a-supervisor", "SHARING-6",
     NEEDS " cancellable", failure_ends_the_sharing, EVERY_POLICY, FAILED("active")},
    {"sharing/upstream/runs-in-the-scope", "SHARING-12",
     "context interception dispatchers jobs flows channel-flows sharing", runs_in_the_scope,
     EVERY_POLICY,
     WITH_EACH_POLICY(IN_BOTH_FORMS("main  on    own\n"
                                    "main  with  of-the-scope\n"
                                    "main  on    other\n"
                                    "main  with  of-the-scope\n"))},
};
K_CASES(cases);
