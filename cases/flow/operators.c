/* Operators that change values, or stop early. */
#include <case.h>

static void transform_emits_freely(void) {
    k_ref numbers = k_transform(
        k_flow_of(k_list(k_int(1), k_int(2))),
        k_steps(s_if_same(k_it, k_int(2), k_steps(s_emit(k_it), s_stall(), s_emit(k_int(3))))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_proceed();
}

static void one_value_at_a_time(void) {
    k_ref numbers = k_map(k_filter(k_on_each(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))),
                                             k_steps(s_log_value("each", k_it))),
                                   k_steps(s_yield(), s_differs(k_it, k_int(2)))),
                          k_steps(s_yield(), s_sum(k_it, k_int(10))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void failure_in_an_operator(void) {
    k_ref numbers =
        k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_log("cleanup")))));
    k_calls("map", k_steps(s_collect(k_map(numbers, k_steps(s_throw("error"))),
                                     k_steps(s_value(k_unit())))));
    k_calls("filter", k_steps(s_collect(k_filter(numbers, k_steps(s_throw("error"))),
                                        k_steps(s_value(k_unit())))));
    k_calls("each", k_steps(s_collect(k_on_each(numbers, k_steps(s_throw("error"))),
                                      k_steps(s_log_value("got", k_it)))));
    k_calls("while", k_steps(s_collect(k_take_while(numbers, k_steps(s_throw("error"))),
                                       k_steps(s_value(k_unit())))));
}

static void take_stops_at_its_last_value(void) {
    k_ref numbers = k_take(
        k_flow(k_steps(s_emit(k_int(1)), s_log_ending("last", k_steps(s_emit(k_int(2)))))), 2);
    k_calls("collect",
            k_steps(s_repeat(
                2, k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_yield()))))));
    k_run_all();
}

static void take_of_a_shorter_flow(void) {
    k_calls("collect", k_steps(s_collect(k_take(k_flow_of(k_list(k_int(1))), 2),
                                         k_steps(s_log_value("got", k_it)))));
    k_log_outcome("none", k_try_take(k_flow_of(k_list(k_int(1))), 0));
}

static void take_while_drops_the_refused_value(void) {
    k_ref numbers = k_flow(k_steps(s_finally(
        k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_log("went-on")), k_steps(s_log("cleanup")))));
    k_calls("collect",
            k_steps(s_collect(k_take_while(numbers, k_steps(s_yield(), s_differs(k_it, k_int(2)))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void first_stops_the_flow(void) {
    k_ref numbers = k_flow(k_steps(s_finally(
        k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_log("went-on")), k_steps(s_log("cleanup")))));
    k_calls("first", k_steps(s_first(numbers, NULL)));
    k_calls("matching", k_steps(s_first(numbers, k_steps(s_yield(), s_is_same(k_it, k_int(2))))));
    k_run_all();
    k_calls("null", k_steps(s_first(k_flow_of(k_list(NULL, k_int(1))), NULL)));
}

static void first_of_none(void) {
    k_calls("first",
            k_steps(s_first(k_flow_of(k_list(k_int(1))), k_steps(s_is_same(k_it, k_int(2))))));
}

static void outer_stop_passes_an_inner_one(void) {
    k_ref numbers = k_flow(
        k_steps(s_collect(k_take(k_flow_of(k_list(k_int(1), k_int(2))), 2), k_steps(s_emit(k_it))),
                s_log("went-on")));
    k_calls("collect", k_steps(s_collect(k_take(numbers, 1), k_steps(s_log_value("got", k_it)))));
}

static void same_operator_nested(void) {
    k_ref inner = k_take(k_flow_of(k_list(k_int(1), k_int(2))), 1);
    k_calls("collect",
            k_steps(s_collect(
                k_take(k_flow(k_steps(s_collect(inner, k_steps(s_emit(k_it))), s_log("went-on"),
                                      s_collect(inner, k_steps(s_emit(k_it))))),
                       2),
                k_steps(s_log_value("got", k_it)))));
}

static void stop_survives_an_inner_stop(void) {
    k_ref numbers = k_flow(
        k_steps(s_collect(k_take(k_flow_of(k_list(k_int(1), k_int(2))), 1), k_steps(s_emit(k_it))),
                s_log("went-on"), s_emit(k_int(3))));
    k_calls("first", k_steps(s_first(numbers, NULL)));
    k_calls("take", k_steps(s_collect(k_take(k_on_completion(k_take(k_flow_of(k_list(k_int(1))), 1),
                                                             k_steps(s_emit(k_int(2)))),
                                             1),
                                      k_steps(s_log_value("got", k_it)))));
}

static void outer_stop_reaches_on_completion(void) {
    k_calls("take",
            k_steps(s_collect(
                k_take(k_on_completion(k_take(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))), 2),
                                       k_steps(s_log_cause("cause", k_it))),
                       1),
                k_steps(s_value(k_unit())))));
    k_calls("first", k_steps(s_first(
                         k_on_completion(k_take(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))), 9),
                                         k_steps(s_emit(k_int(4)))),
                         NULL)));
    k_calls("zip", k_steps(s_first(k_on_completion(k_zip(k_flow_of(k_list(k_int(1), k_int(2))),
                                                         k_flow_of(k_list(k_int(10), k_int(20))),
                                                         k_steps(s_sum(k_it, k_other))),
                                                   k_steps(s_log_cause("cause", k_it))),
                                   NULL)));
    k_run_all();
}

static void stop_survives_in_zip(void) {
    k_ref pairs = k_zip(k_flow_of(k_list(k_int(1), k_int(2))), k_flow_of(k_list(k_int(10))),
                        k_steps(s_sum(k_it, k_other)));
    k_calls(
        "collect",
        k_steps(s_collect(
            k_take(k_flow(k_steps(s_collect(pairs, k_steps(s_emit(k_it))), s_log("went-on"))), 1),
            k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void cleanup_failure_beats_the_stop(void) {
    k_ref numbers =
        k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_throw("error")))));
    k_calls("take", k_steps(s_collect(k_take(numbers, 1), k_steps(s_log_value("got", k_it)))));
    k_calls("first", k_steps(s_first(numbers, NULL)));
}

static void stop_does_not_hide_a_cancellation(void) {
    k_ref numbers = k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_cancel_self()))));
    k_calls("first", k_steps(s_first(numbers, NULL)));
    k_run_all();
}

static const k_case cases[] = {
    {"flow/operators/transform-emits-freely", "FLOW-13",
     "context cancellable dispatchers jobs builders flows", transform_emits_freely, NULL,
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"flow/operators/one-value-at-a-time", "FLOW-14", "context dispatchers jobs builders flows",
     one_value_at_a_time, NULL,
     "main  each     1\n"
     "main  got      11\n"
     "main  each     2\n"
     "main  each     3\n"
     "main  got      13\n"
     "main  collect  value unit\n"},
    {"flow/operators/failure-in-an-operator", "FLOW-14 FLOW-3",
     "context dispatchers jobs builders flows", failure_in_an_operator, NULL,
     "main  cleanup\n"
     "main  map      thrown error\n"
     "main  cleanup\n"
     "main  filter   thrown error\n"
     "main  cleanup\n"
     "main  each     thrown error\n"
     "main  cleanup\n"
     "main  while    thrown error\n"},
    {"flow/operators/take-stops-at-its-last-value", "FLOW-15",
     "context dispatchers jobs builders flows", take_stops_at_its_last_value, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  last     cancelled\n"
     "main  got      1\n"
     "main  got      2\n"
     "main  last     cancelled\n"
     "main  collect  value unit\n"},
    {"flow/operators/take-of-a-shorter-flow", "FLOW-15", "context dispatchers jobs builders flows",
     take_of_a_shorter_flow, NULL,
     "main  got      1\n"
     "main  collect  value unit\n"
     "main  none     thrown IllegalArgumentException#1\n"},
    {"flow/operators/take-while-drops-the-refused-value", "FLOW-16",
     "context dispatchers jobs builders flows", take_while_drops_the_refused_value, NULL,
     "main  got      1\n"
     "main  cleanup\n"
     "main  collect  value unit\n"},
    {"flow/operators/first-stops-the-flow", "FLOW-17", "context dispatchers jobs builders flows",
     first_stops_the_flow, NULL,
     "main  cleanup\n"
     "main  first     value 1\n"
     "main  cleanup\n"
     "main  matching  value 2\n"
     "main  null      value null\n"},
    {"flow/operators/first-of-none", "FLOW-17", "context dispatchers jobs builders flows",
     first_of_none, NULL, "main  first  thrown NoSuchElementException#1\n"},
    {"flow/operators/outer-stop-passes-an-inner-one", "FLOW-18",
     "context dispatchers jobs builders flows", outer_stop_passes_an_inner_one, NULL,
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"flow/operators/same-operator-nested", "FLOW-18", "context dispatchers jobs builders flows",
     same_operator_nested, NULL,
     "main  got      1\n"
     "main  went-on\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"flow/operators/stop-survives-an-inner-stop", "FLOW-18",
     "context dispatchers jobs builders flows", stop_survives_an_inner_stop, NULL,
     "main  first  value 1\n"
     "main  got    1\n"
     "main  take   value unit\n"},
    {"flow/operators/outer-stop-reaches-on-completion", "FLOW-18 FLOW-28",
     "context dispatchers jobs builders flows merged-flows", outer_stop_reaches_on_completion, NULL,
     "main  cause  cancelled\n"
     "main  take   value unit\n"
     "main  first  value 1\n"
     "main  cause  cancelled\n"
     "main  zip    value 11\n"},
    {"flow/operators/stop-survives-in-zip", "FLOW-18",
     "context dispatchers jobs builders flows merged-flows", stop_survives_in_zip, NULL,
     "main  got      11\n"
     "main  collect  value unit\n"},
    {"flow/operators/cleanup-failure-beats-the-stop", "FLOW-19",
     "context dispatchers jobs builders flows", cleanup_failure_beats_the_stop, NULL,
     "main  got    1\n"
     "main  take   thrown error\n"
     "main  first  thrown error\n"},
    {"flow/operators/stop-does-not-hide-a-cancellation", "FLOW-20",
     "context dispatchers jobs builders flows", stop_does_not_hide_a_cancellation, NULL,
     "main  first  cancelled\n"},
};
K_CASES(cases);
