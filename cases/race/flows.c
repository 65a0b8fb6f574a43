/* Hot flows lose no value and no update. The events are sorted. */
#include <case.h>

static void emit_against_an_arrival_round(void) {
    k_ref shared = k_shared_flow(1, 1, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_try_emit(shared, k_int(1))));
    k_calls("collect", k_steps(s_collect(k_take(shared, 2), k_steps(s_log_value("got", k_it)))));
    k_join_rival();
    k_run_all();
    k_try_emit(shared, k_int(2));
    k_run_all();
    k_log_gathered();
}

static void emit_against_an_arrival(void) {
    k_race(emit_against_an_arrival_round);
}

static void unbuffered_emit_against_an_arrival_round(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_call("emit", k_steps(s_emit_to(shared, k_int(1))))));
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_join_rival();
    k_run_all();
    k_calls("next", k_steps(s_emit_to(shared, k_int(2))));
    k_run_all();
    k_log_gathered();
}

static void unbuffered_emit_against_an_arrival(void) {
    k_race(unbuffered_emit_against_an_arrival_round);
}

static void emit_against_a_cancellation_round(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref collector =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_log_value("got", k_it)))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(collector), s_run_all()));
    k_calls("emit", k_steps(s_emit_to(shared, k_int(1))));
    k_join_rival();
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(shared)));
    k_log_gathered();
}

static void emit_against_a_cancellation(void) {
    k_race(emit_against_a_cancellation_round);
}

static void update_against_update_round(void) {
    k_ref state = k_state_flow(k_int(0));
    k_start_rival_steps(k_steps(s_update(state, k_steps(s_sum(k_it, k_int(1))))));
    k_must(k_update(state, k_steps(s_sum(k_it, k_int(10)))));
    k_join_rival();
    k_log_value("value", k_value(state));
}

static void update_against_update(void) {
    k_race(update_against_update_round);
}

static void change_against_an_arrival_round(void) {
    k_ref state = k_state_flow(k_int(0));
    k_start_rival_steps(k_steps(s_set_value(state, k_int(1))));
    k_calls("first", k_steps(s_first(state, k_steps(s_is_same(k_it, k_int(1))))));
    k_join_rival();
    k_run_all();
}

static void change_against_an_arrival(void) {
    k_race(change_against_an_arrival_round);
}

static const k_case cases[] = {
    {"race/flows/emit-against-an-arrival", "RACE-27",
     "context threads dispatchers jobs builders flows shared-flows", emit_against_an_arrival, NULL,
     "main  collect  value unit\n"
     "main  got      1\n"
     "main  got      2\n"},
    {"race/flows/unbuffered-emit-against-an-arrival", "RACE-27",
     "context threads dispatchers jobs builders flows shared-flows",
     unbuffered_emit_against_an_arrival, NULL,
     "main  emit   value unit\n"
     "main  first  value 1\n"
     "main  next   value unit\n"
     "or\n"
     "main  emit   value unit\n"
     "main  first  value 2\n"
     "main  next   value unit\n"},
    {"race/flows/emit-against-a-cancellation", "RACE-28",
     "context threads dispatchers jobs builders flows shared-flows state-flows",
     emit_against_a_cancellation, NULL,
     "main  collect  cancelled\n"
     "main  count    0\n"
     "main  emit     value unit\n"},
    {"race/flows/update-against-update", "RACE-29", "threads state-flows", update_against_update,
     NULL, "main  value  11\n"},
    {"race/flows/change-against-an-arrival", "RACE-29",
     "context threads dispatchers jobs builders flows state-flows", change_against_an_arrival, NULL,
     "main  first  value 1\n"},
};
K_RACES(cases);
