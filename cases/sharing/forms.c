/* What shareIn, stateIn and the suspending stateIn each do with a special upstream, value or
 * caller. */
#include "shared.h"

enum {
    SHARE_IN = 1,
    STATE_IN,
    AWAITED_STATE_IN
};

static k_result awaits_state(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        K_TRY(sharing, state_in_first(k_lookup("upstream"), k_lookup("scope"), f->self)));
    return k_is_value(in) ? k_return(k_named("state", in.handle)) : in;
}

/* Shares eagerly, with a replay of one, and runs the queue. */
static k_ref share(k_ref upstream, k_ref scope) {
    k_ref hot = NULL;
    if (k_parameter() == SHARE_IN) {
        hot = k_share_in(upstream, scope, k_eagerly(), 1);
    } else if (k_parameter() == STATE_IN) {
        hot = k_state_in(upstream, scope, k_eagerly(), NULL);
    } else {
        k_named("upstream", upstream);
        k_named("scope", scope);
        k_launch(k_scope_of(NULL), KCTS_START_DEFAULT, k_scope_block(awaits_state));
    }
    k_run_all();
    return hot ? hot : k_lookup("state");
}

static void keeps_flow_on(void) {
    k_ref key = k_key(), given = k_element("given", key);
    k_ref source =
        k_flow(k_steps(s_log_element("with", key), s_emit(k_int(1)),
                       s_finally(k_steps(s_join(k_job(NULL))), k_steps(s_log("cleanup")))));
    k_ref sends = k_channel_flow(k_steps(s_collect(source, k_steps(s_send(k_this, k_it)))));
    k_ref upstreams[] = {
        k_flow_on(source, given), k_buffer(k_flow_on(source, given), 2, KCTS_SUSPEND),
        k_conflate(k_flow_on(source, given)), k_flow_on(k_buffer(source, 0, KCTS_SUSPEND), given),
        k_flow_on(sends, given)};
    for (size_t i = 0; i < sizeof upstreams / sizeof *upstreams; i++) {
        k_ref job = k_job(NULL);
        k_ref scope = k_plus(k_scope_of(job), k_element("of-the-scope", key));
        k_log_list("cache", k_replay_cache(share(upstreams[i], scope)));
        sharing_cancel(job);
    }
}
#define KEPT "main  with   given\nmain  cache  1\nmain  cleanup\n"

static void follows_a_hot_flow_only_in_its_scope(void) {
    k_ref sources[] = {k_shared_flow(1, 0, KCTS_DROP_OLDEST), k_state_flow(NULL)};
    for (int i = 0; i < 2; i++) {
        k_ref job = k_job(NULL);
        k_try_emit(sources[i], k_int(1));
        k_ref hot = share(sources[i], k_scope_of(job));
        k_try_emit(sources[i], k_int(2));
        k_run_all();
        sharing_cancel(job);
        k_try_emit(sources[i], k_int(3));
        k_run_all();
        k_log_list("cache", k_replay_cache(hot));
    }
}

static k_result answers(void *answer, const k_ref *arguments) {
    (void)arguments;
    return k_return(k_bool(*(bool *)answer));
}

/* Either side of a comparison may be asked, so `first` must deny that it equals the initial null.
 */
static void meets_an_equal_value(void) {
    bool *has_arrived = k_allocate(sizeof *has_arrived);
    k_ref first =
        k_named("first", K_GET(equality, object_new(k_lambda_with(answers, has_arrived))));
    k_ref source = k_flow(k_steps(s_emit(first), s_stall(), s_emit(k_named("second", k_liar()))));
    k_ref upstreams[] = {source, k_conflate(source)};
    for (int i = 0; i < 2; i++) {
        k_ref job = k_job(NULL);
        *has_arrived = false;
        k_ref hot = share(upstreams[i], k_scope_of(job));
        *has_arrived = true;
        k_proceed();
        k_log_list("cache", k_replay_cache(hot));
        sharing_cancel(job);
    }
}
#define CACHES(value) "main  cache  " value "\nmain  cache  " value "\n"

static void expires_to_null(void) {
    k_ref job = k_job(NULL);
    k_ref state =
        k_state_in(k_flow_of(k_list(k_int(1))), k_scope_of(job), k_while_subscribed(0, 0), NULL);
    k_ref subscriber = sharing_subscribe(state);
    k_log_value("value", k_value(state));
    sharing_cancel(subscriber);
    k_log_value("value", k_value(state));
    sharing_cancel(job);
}

static void caller_is_cancelled(void) {
    k_ref job = k_job(NULL);
    k_ref silent = k_flow(k_steps(s_join(k_job(NULL))));
    k_ref caller = k_calls(
        "state", k_steps(s_collect_state_in(silent, k_scope_of(job), k_steps(s_log("got")))));
    k_run_all();
    sharing_cancel(caller);
    k_log_job_state("scope", job);
    sharing_cancel(job);
}

#define NEEDS "context dispatchers jobs lists shared-flows sharing"
#define FUSED NEEDS " flows channels channel-flows"
#define HOT NEEDS " state-flows"
#define EQUAL NEEDS " cancellable equality flows channel-flows"

static const k_case cases[] = {
    {"sharing/forms/share-in-keeps-flow-on", "SHARING-12", FUSED, keeps_flow_on, K_WITH(SHARE_IN),
     KEPT KEPT KEPT KEPT KEPT},
    {"sharing/forms/state-in-keeps-flow-on", "SHARING-12", FUSED, keeps_flow_on, K_WITH(STATE_IN),
     KEPT KEPT KEPT KEPT KEPT},
    {"sharing/forms/awaited-state-keeps-flow-on", "SHARING-12", FUSED " builders", keeps_flow_on,
     K_WITH(AWAITED_STATE_IN), KEPT KEPT KEPT KEPT KEPT},
    {"sharing/forms/share-in-of-a-hot-flow", "SHARING-12", HOT,
     follows_a_hot_flow_only_in_its_scope, K_WITH(SHARE_IN), CACHES("2")},
    {"sharing/forms/state-in-of-a-hot-flow", "SHARING-12", HOT,
     follows_a_hot_flow_only_in_its_scope, K_WITH(STATE_IN), CACHES("2")},
    {"sharing/forms/awaited-state-of-a-hot-flow", "SHARING-12", HOT " builders",
     follows_a_hot_flow_only_in_its_scope, K_WITH(AWAITED_STATE_IN), CACHES("2")},
    {"sharing/forms/share-in-takes-an-equal-value", "SHARING-1 SHARING-8", EQUAL,
     meets_an_equal_value, K_WITH(SHARE_IN), CACHES("second")},
    {"sharing/forms/state-in-ignores-an-equal-value", "SHARING-10 STATE-3", EQUAL,
     meets_an_equal_value, K_WITH(STATE_IN), CACHES("first")},
    {"sharing/forms/awaited-state-ignores-an-equal-value", "SHARING-9 STATE-3", EQUAL " builders",
     meets_an_equal_value, K_WITH(AWAITED_STATE_IN), CACHES("first")},
    {"sharing/forms/state-in-expires-to-null", "SHARING-5",
     "context dispatchers jobs flows state-flows sharing", expires_to_null, NULL,
     "main  value  1\n"
     "main  value  null\n"},
    {"sharing/forms/wait-for-a-state-is-cancellable", "SHARING-9",
     "context dispatchers jobs builders flows sharing", caller_is_cancelled, NULL,
     "main  state  cancelled\n"
     "main  scope  active\n"},
};
K_CASES(cases);
