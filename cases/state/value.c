/* MutableStateFlow. */
#include <case.h>

static void starts_with_its_value(void) {
    k_ref state = k_state_flow(NULL);
    k_calls("first", k_steps(s_first(state, NULL)));
    k_run_all();
    k_must(k_set_value(state, k_int(1)));
    k_log_value("value", k_value(state));
    k_log_list("cache", k_replay_cache(state));
    k_log_value("try", k_try_emit(state, k_int(2)));
    k_log_value("value", k_value(state));
    k_calls("emit", k_steps(s_emit_to(state, k_int(3))));
    k_log_value("value", k_value(state));
}

static void slow_collector_gets_the_latest(void) {
    k_ref state = k_state_flow(k_int(1));
    k_calls("collect", k_steps(s_collect(k_take(state, 2),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_calls("emit", k_steps(s_emit_to(state, k_int(2)), s_emit_to(state, k_int(3))));
    k_proceed();
}

static void every_collector_is_woken(void) {
    k_ref state = k_state_flow(k_int(1));
    for (int i = 0; i < 3; i++)
        k_calls("collect", k_steps(s_first(state, k_steps(s_is_same(k_it, k_int(2))))));
    k_log_number("count", k_value(k_subscription_count(state)));
    k_must(k_set_value(state, k_int(2)));
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(state)));
}

static void equal_value_is_ignored(void) {
    k_ref first = k_named("first", k_liar());
    k_ref state = k_state_flow(first);
    k_ref collector =
        k_calls("collect", k_steps(s_collect(state, k_steps(s_log_value("got", k_it)))));
    k_must(k_set_value(state, k_named("second", k_liar())));
    k_run_all();
    k_log_value("value", k_value(state));
    k_cancel(collector, NULL);
    k_run_all();
}

static void change_and_back_is_not_seen(void) {
    k_ref state = k_state_flow(k_int(1));
    k_ref collector =
        k_calls("collect", k_steps(s_collect(state, k_steps(s_log_value("got", k_it), s_stall()))));
    k_run_all();
    k_must(k_set_value(state, k_int(2)));
    k_must(k_set_value(state, k_int(1)));
    k_proceed();
    k_cancel(collector, NULL);
    k_run_all();
}

static void equals_may_throw(void) {
    k_ref state = k_state_flow(k_touchy());
    k_log_outcome("set", k_set_value(state, k_named("other", k_touchy())));
    k_log_value("value", k_value(state));
}

static void compare_and_set(void) {
    k_ref state = k_state_flow(k_int(1));
    k_calls("collect", k_steps(s_first(state, k_steps(s_is_same(k_it, k_int(3))))));
    k_log_value("wrong", k_must(k_compare_and_set(state, k_int(2), k_int(3))));
    k_log_value("same", k_must(k_compare_and_set(state, k_int(1), k_int(1))));
    k_run_all();
    k_log_value("right", k_must(k_compare_and_set(state, k_int(1), k_int(3))));
    k_run_all();
}

static void compare_and_set_uses_equals(void) {
    k_ref state = k_state_flow(k_named("first", k_liar()));
    k_log_value("set", k_must(k_compare_and_set(state, k_liar(), k_named("second", k_liar()))));
    k_log_value("value", k_value(state));
}

static void update_tries_again(void) {
    k_ref state = k_state_flow(k_int(1));
    k_must(k_update(state, k_steps(s_log_value("sees", k_it),
                                   s_if_same(k_it, k_int(1), k_steps(s_set_value(state, k_int(2)))),
                                   s_sum(k_it, k_int(10)))));
    k_log_value("value", k_value(state));
    k_log_outcome("update", k_update(state, k_steps(s_throw("error"))));
    k_log_value("value", k_value(state));
}

static void cannot_be_reset(void) {
    k_ref state = k_state_flow(k_int(1));
    k_log_outcome("reset", k_reset_replay_cache(state));
    k_log_value("value", k_value(state));
}

static void conflate_changes_nothing(void) {
    k_ref state = k_state_flow(k_int(1));
    k_ref collector = k_calls(
        "collect", k_steps(s_collect(k_flow_on(k_conflate(state), k_queue_dispatcher("other")),
                                     k_steps(s_log_value("got", k_it), s_stall()))));
    k_run_all();
    k_must(k_set_value(state, k_int(2)));
    k_run_all();
    k_must(k_set_value(state, k_int(1)));
    k_run_all();
    k_proceed();
    k_cancel(collector, NULL);
    k_run_all();
}

static void buffer_keeps_each_change(void) {
    k_ref state = k_state_flow(k_int(1));
    k_calls("collect", k_steps(s_collect(k_take(k_buffer(state, 2, KCTS_SUSPEND), 3),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_must(k_set_value(state, k_int(2)));
    k_run_all();
    k_must(k_set_value(state, k_int(3)));
    k_run_all();
    k_proceed();
}

static void cancelled_collector_gets_no_more(void) {
    k_ref state = k_state_flow(k_int(1));
    k_calls("collect",
            k_steps(s_collect(state, k_steps(s_log_value("got", k_it), s_set_value(state, k_int(2)),
                                             s_cancel_self()))));
    k_run_all();
}

/* The function itself changes the value, the first hundred times. */
static k_result interferes(void *data, const k_ref *arguments) {
    (void)data;
    int seen = k_as_int(arguments[0]);
    if (seen < 100)
        k_must(k_set_value(k_lookup("state"), k_int(seen + 1)));
    return k_return(k_int(seen + 1000));
}

static void update_never_gives_up(void) {
    k_ref state = k_named("state", k_state_flow(k_int(0)));
    K_GET(state_flows, update(state, k_lambda_with(interferes, NULL)));
    k_log_value("value", k_value(state));
}

static const k_case cases[] = {
    {"state/value/starts-with-its-value", "STATE-1",
     "context dispatchers jobs builders lists flows shared-flows state-flows",
     starts_with_its_value, NULL,
     "main  first  value null\n"
     "main  value  1\n"
     "main  cache  1\n"
     "main  try    true\n"
     "main  value  2\n"
     "main  emit   value unit\n"
     "main  value  3\n"},
    {"state/value/slow-collector-gets-the-latest", "STATE-2",
     "context cancellable dispatchers jobs builders flows shared-flows state-flows",
     slow_collector_gets_the_latest, NULL,
     "main  got      1\n"
     "main  emit     value unit\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"state/value/every-collector-is-woken", "STATE-2",
     "context dispatchers jobs builders flows shared-flows state-flows", every_collector_is_woken,
     NULL,
     "main  count    3\n"
     "main  collect  value 2\n"
     "main  collect  value 2\n"
     "main  collect  value 2\n"
     "main  count    0\n"},
    {"state/value/equal-value-is-ignored", "STATE-3",
     "context dispatchers jobs builders equality flows state-flows", equal_value_is_ignored, NULL,
     "main  got      first\n"
     "main  value    first\n"
     "main  collect  cancelled\n"},
    {"state/value/change-and-back-is-not-seen", "STATE-3",
     "context cancellable dispatchers jobs builders flows state-flows", change_and_back_is_not_seen,
     NULL,
     "main  got      1\n"
     "main  collect  cancelled\n"},
    {"state/value/equals-may-throw", "STATE-8", "equality state-flows", equals_may_throw, NULL,
     "main  set    thrown compared\n"
     "main  value  touchy\n"},
    {"state/value/compare-and-set", "STATE-4",
     "context dispatchers jobs builders flows state-flows", compare_and_set, NULL,
     "main  wrong    false\n"
     "main  same     true\n"
     "main  right    true\n"
     "main  collect  value 3\n"},
    {"state/value/compare-and-set-uses-equals", "STATE-4", "equality state-flows",
     compare_and_set_uses_equals, NULL,
     "main  set    true\n"
     "main  value  first\n"},
    {"state/value/update-tries-again", "STATE-5", "state-flows", update_tries_again, NULL,
     "main  sees    1\n"
     "main  sees    2\n"
     "main  value   12\n"
     "main  update  thrown error\n"
     "main  value   12\n"},
    {"state/value/cannot-be-reset", "STATE-6", "shared-flows state-flows", cannot_be_reset, NULL,
     "main  reset  thrown Throwable#1\n"
     "main  value  1\n"},
    {"state/value/conflate-changes-nothing", "STATE-7",
     "context cancellable dispatchers jobs builders flows channel-flows state-flows",
     conflate_changes_nothing, NULL,
     "main  got      1\n"
     "main  collect  cancelled\n"},
    {"state/value/buffer-keeps-each-change", "STATE-7",
     "context cancellable dispatchers jobs builders flows channel-flows state-flows",
     buffer_keeps_each_change, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"state/value/cancelled-collector-gets-no-more", "SHARED-16",
     "context dispatchers jobs builders flows state-flows", cancelled_collector_gets_no_more, NULL,
     "main  got      1\n"
     "main  collect  cancelled\n"},
    {"state/value/update-never-gives-up", "STATE-5", "state-flows", update_never_gives_up, NULL,
     "main  value  1100\n"},
};
K_CASES(cases);
