/* What only stateIn does: it conflates, and one form of it waits for the first value. */
#include "shared.h"

static void conflates(void) {
    for (int policy = EAGERLY; policy <= WHILE_SUBSCRIBED; policy++) {
        k_ref job = k_job(NULL), hold = k_job(NULL);
        k_ref upstream = k_flow(k_steps(s_stall(), s_emit(NULL), s_stall(), s_emit(k_int(1)),
                                        s_stall(), s_repeat(100, k_steps(s_emit(k_int(2)))),
                                        s_emit(k_int(3)), s_log("emitted")));
        k_ref state = k_state_in(k_buffer(upstream, 0, KCTS_SUSPEND), k_scope_of(job),
                                 sharing_begin_policy(policy), NULL);
        k_calls("collect",
                k_steps(s_collect(k_take(state, 3),
                                  k_steps(s_log_value("got", k_it),
                                          s_if_same(k_it, k_int(1), k_steps(s_join(hold)))))));
        k_run_all();
        for (int i = 0; i < 3; i++)
            k_proceed();
        k_log_list("cache", k_replay_cache(state));
        sharing_cancel(hold);
        sharing_cancel(job);
    }
}

static k_result awaits_state(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        K_TRY(sharing, state_in_first(k_lookup("upstream"), k_lookup("scope"), f->self)));
    return k_is_value(in) ? k_return(k_named("state", in.handle)) : in;
}

/* The caller has another dispatcher than the scope, and has ended when this returns. */
static k_ref state_of(k_ref upstream, k_ref job) {
    k_named("upstream", upstream);
    k_named("scope", k_plus(k_scope_of(job), k_queue_dispatcher("own")));
    k_ref caller = k_launch(k_scope_of(NULL), KCTS_START_DEFAULT, k_scope_block(awaits_state));
    k_run_all();
    k_log_job_state("caller", caller);
    return k_lookup("state");
}

static void follows_the_scope(void) {
    k_ref job = k_job(NULL);
    k_ref state = state_of(k_flow(k_steps(s_finally(
                               k_steps(s_log_dispatcher("on"), s_emit(NULL), s_stall(),
                                       s_emit(k_int(1)), s_emit(k_int(2)), s_await_cancellation()),
                               k_steps(s_log("cleanup"))))),
                           job);
    k_log_value("value", k_value(state));
    sharing_cancel(sharing_subscribe(state));
    k_proceed();
    k_log_value("value", k_value(state));
    k_ref subscriber = sharing_subscribe(state);
    sharing_cancel(job);
    k_log_job_state("subscriber", subscriber);
    sharing_cancel(subscriber);
}

static void fails_later(void) {
    k_ref job = k_job(NULL);
    k_ref upstream =
        k_flow(k_steps(s_log_dispatcher("on"), s_emit(k_int(1)), s_stall(), s_throw("error")));
    k_ref state = state_of(k_flow_on(upstream, k_queue_dispatcher("other")), job);
    k_ref subscriber = sharing_subscribe(state);
    k_proceed();
    k_log_job_state("scope", job);
    k_log_job_state("subscriber", subscriber);
    k_log_value("value", k_value(state));
    sharing_cancel(subscriber);
}

static void ends_later(void) {
    k_ref job = k_job(NULL);
    k_ref state = state_of(k_flow_of(k_list(k_int(1), k_int(2))), job);
    k_ref subscriber = sharing_subscribe(state);
    k_log_job_state("subscriber", subscriber);
    k_log_value("value", k_value(state));
    sharing_cancel(subscriber);
    sharing_cancel(job);
}

static void ends_late_without_a_value(void) {
    k_ref job = k_job(NULL);
    k_calls("state", k_steps(s_collect_state_in(k_flow(k_steps(s_stall())), k_scope_of(job),
                                                k_steps(s_log("got")))));
    k_run_all();
    k_log("waits");
    if (k_parameter())
        k_proceed();
    sharing_cancel(job);
}

#define NEEDS "context dispatchers jobs builders flows state-flows sharing"

static const k_case cases[] = {
    {"sharing/states/conflates-and-never-holds-the-upstream", "SHARING-10",
     "context cancellable dispatchers jobs builders lists flows channel-flows shared-flows sharing",
     conflates, NULL,
     WITH_EACH_POLICY("main  got      null\n"
                      "main  got      1\n"
                      "main  emitted\n"
                      "main  cache    3\n"
                      "main  got      3\n"
                      "main  collect  value unit\n")},
    {"sharing/states/awaited-one-follows-the-scope", "SHARING-9 SHARING-12",
     NEEDS " interception cancellable job-helpers", follows_the_scope, NULL,
     "main  on          own\n"
     "main  caller      completed\n"
     "main  value       null\n"
     "main  value       2\n"
     "main  cleanup\n"
     "main  subscriber  active\n"},
    {"sharing/states/awaited-one-fails-later", "SHARING-9 SHARING-6",
     NEEDS " interception cancellable channel-flows", fails_later, NULL,
     "main  on          other\n"
     "main  caller      completed\n"
     "main  reported    error\n"
     "main  scope       completed,cancelled\n"
     "main  subscriber  active\n"
     "main  value       1\n"},
    {"sharing/states/awaited-one-outlasts-its-upstream", "SHARING-9 SHARING-6", NEEDS, ends_later,
     NULL,
     "main  caller      completed\n"
     "main  subscriber  active\n"
     "main  value       2\n"},
    {"sharing/states/upstream-ends-during-the-wait", "SHARING-9",
     "context cancellable dispatchers jobs builders flows sharing", ends_late_without_a_value,
     K_WITH(true),
     "main  waits\n"
     "main  state  thrown NoSuchElementException#1\n"},
    {"sharing/states/scope-is-cancelled-during-the-wait", "SHARING-9",
     "context cancellable dispatchers jobs builders flows sharing", ends_late_without_a_value,
     K_WITH(false),
     "main  waits\n"
     "main  state  cancelled  ~SHARING-14 or thrown *\n"},
};
K_CASES(cases);
