#include "shared.h"

k_ref sharing_begin_policy(int policy) {
    static const char *const names[] = {
        [EAGERLY] = "Eagerly", [LAZILY] = "Lazily", [WHILE_SUBSCRIBED] = "WhileSubscribed"};
    k_log_name("started", names[policy]);
    if (policy == WHILE_SUBSCRIBED)
        return k_while_subscribed(0, INT64_MAX);
    return policy == EAGERLY ? k_eagerly() : k_lazily();
}

void sharing_in_both_forms(k_ref started, void (*scenario)(sharing_way way)) {
    k_log_name("form", "shareIn");
    scenario((sharing_way){started, NULL});
    k_log_name("form", "stateIn");
    scenario((sharing_way){started, k_named("empty", k_key())});
}

void sharing_in_each_way(void (*scenario)(sharing_way way)) {
    for (const int *policy = k_parameters(); *policy; policy++)
        sharing_in_both_forms(sharing_begin_policy(*policy), scenario);
}

k_ref sharing_share(sharing_way way, k_ref upstream, k_ref scope) {
    return way.initial ? k_state_in(upstream, scope, way.started, way.initial)
                       : k_share_in(upstream, scope, way.started, 1);
}

void sharing_log_cache(sharing_way way, k_ref hot) {
    if (way.initial)
        k_log_value("cache", k_value(hot));
    else
        k_log_list("cache", k_replay_cache(hot));
}

k_ref sharing_subscribe(k_ref hot) {
    k_ref subscriber = k_launch_in(hot, k_scope_of(NULL));
    k_run_all();
    return subscriber;
}

void sharing_cancel(k_ref job) {
    k_cancel(job, NULL);
    k_run_all();
}

void sharing_visit(k_ref hot) {
    k_calls("visit", k_steps(s_first(k_on_subscription(hot, k_steps(s_emit(k_int(0)))), NULL)));
    k_run_all();
}
