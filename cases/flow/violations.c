/* How flow { } refuses an emission from the wrong place, or after a failure. */
#include <case.h>

static void from_another_dispatcher(void) {
    k_ref other = k_queue_dispatcher("other");
    k_calls("collect",
            k_steps(s_collect(
                k_flow(k_steps(s_emit(k_int(1)), s_with_context(other, k_steps(s_emit(k_int(2)))))),
                k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void with_another_element(void) {
    k_ref extra = k_element("extra", k_key());
    k_calls("collect",
            k_steps(s_collect(k_flow(k_steps(s_with_context(extra, k_steps(s_emit(k_int(1)))))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void with_a_replaced_element(void) {
    k_ref key = k_key();
    k_ref replacement = k_element("second", key);
    k_call_in(
        "collect", k_plus(k_scope_of(NULL), k_element("first", key)),
        k_steps(s_collect(k_flow(k_steps(s_with_context(replacement, k_steps(s_emit(k_int(1)))))),
                          k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void after_another_context_is_fine(void) {
    k_ref other = k_queue_dispatcher("other");
    k_calls("collect",
            k_steps(s_collect(
                k_flow(k_steps(s_with_context(other, k_steps(s_log("there"))), s_emit(k_int(1)))),
                k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void from_a_child(void) {
    k_calls("collect",
            k_steps(s_collect(k_flow(k_steps(s_coroutine_scope(k_steps(
                                  s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_emit(k_int(1)))),
                                  s_log("launched"))))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void from_a_scope_is_fine(void) {
    k_calls("collect",
            k_steps(s_collect(
                k_flow(k_steps(s_coroutine_scope(k_steps(
                                   s_emit(k_int(1)), s_coroutine_scope(k_steps(s_emit(k_int(2)))))),
                               s_emit(k_int(3)))),
                k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void from_a_transform(void) {
    k_ref other = k_queue_dispatcher("other");
    k_calls("collect",
            k_steps(s_collect(k_transform(k_flow_of(k_list(k_int(1))),
                                          k_steps(s_with_context(other, k_steps(s_emit(k_it))))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void after_a_swallowed_failure(void) {
    k_ref numbers =
        k_flow(k_steps(s_log_ending("first", k_steps(s_emit(k_int(1)))), s_emit(k_int(2))));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_throw("error")))));
}

static void after_a_later_failure(void) {
    k_ref numbers =
        k_flow(k_steps(s_log_ending("first", k_steps(s_emit(k_int(1)))), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_stall(),
                                                          s_throw("error")))));
    k_proceed();
}

static void after_an_early_stop(void) {
    k_ref numbers =
        k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_emit(k_int(2))))));
    k_calls("collect", k_steps(s_collect(k_take(numbers, 1), k_steps(s_log_value("got", k_it)))));
}

static void swallowed_failure_is_lost(void) {
    k_calls("collect",
            k_steps(s_collect(k_flow(k_steps(s_log_ending("emit", k_steps(s_emit(k_int(1)))))),
                              k_steps(s_throw("error")))));
}

static void from_a_supervisor_scope_is_fine(void) {
    k_ref numbers = k_flow(k_steps(s_supervisor_scope(
        k_steps(s_emit(k_int(1)), s_coroutine_scope(k_steps(s_emit(k_int(2))))))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

/* The code runs in a scope of the flow, after an emission from there. */
static void emit_after_a_good_one(const char *kind, k_code code) {
    k_ref numbers =
        k_flow(k_steps(s_coroutine_scope(k_steps(s_emit(k_int(1)), s_coroutine_scope(code)))));
    k_calls(kind, k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void from_any_other_job(void) {
    k_code emits = k_steps(s_emit(k_int(2)));
    emit_after_a_good_one("undispatched", k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED, emits)));
    emit_after_a_good_one("scope-in-a-child", k_steps(s_launch(NULL, KCTS_START_DEFAULT,
                                                               k_steps(s_coroutine_scope(emits)))));
    emit_after_a_good_one("non-cancellable", k_steps(s_with_context(k_non_cancellable(), emits)));
}

static void after_a_failure_in_a_scope(void) {
    k_ref numbers = k_flow(
        k_steps(s_log_ending("first", k_steps(s_coroutine_scope(k_steps(s_emit(k_int(1)))))),
                s_log_ending("second", k_steps(s_coroutine_scope(k_steps(s_emit(k_int(2)))))),
                s_emit(k_int(3))));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_throw("error")))));
    k_run_all();
}

static void collector_without_a_job(void) {
    k_ref numbers = k_flow(k_steps(s_coroutine_scope(
        k_steps(s_emit(k_int(1)), s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_emit(k_int(2))))))));
    k_ref collects =
        k_function_of(0, k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_log_result("start", k_start_unintercepted_or_return(
                              collects, NULL, k_completion(k_queue_dispatcher("queue"))));
    k_run_all();
}

static const k_case cases[] = {
    {"flow/violations/from-another-dispatcher", "FLOW-5", "context dispatchers jobs builders flows",
     from_another_dispatcher, NULL,
     "main  got      1\n"
     "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/with-another-element", "FLOW-5", "context dispatchers jobs builders flows",
     with_another_element, NULL, "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/with-a-replaced-element", "FLOW-5", "context dispatchers jobs builders flows",
     with_a_replaced_element, NULL, "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/after-another-context-is-fine", "FLOW-5",
     "context dispatchers jobs builders flows", after_another_context_is_fine, NULL,
     "main  there\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"flow/violations/from-a-child", "FLOW-6", "context dispatchers jobs builders flows",
     from_a_child, NULL,
     "main  launched\n"
     "main  collect   thrown IllegalStateException#1\n"},
    {"flow/violations/from-a-scope-is-fine", "FLOW-7", "context dispatchers jobs builders flows",
     from_a_scope_is_fine, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"flow/violations/from-a-transform", "FLOW-33", "context dispatchers jobs builders flows",
     from_a_transform, NULL, "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/after-a-swallowed-failure", "FLOW-8",
     "context dispatchers jobs builders flows", after_a_swallowed_failure, NULL,
     "main  got      1\n"
     "main  first    thrown error\n"
     "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/after-a-later-failure", "FLOW-8",
     "context cancellable dispatchers jobs builders flows", after_a_later_failure, NULL,
     "main  got      1\n"
     "main  first    thrown error\n"
     "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/after-an-early-stop", "FLOW-8 FLOW-15",
     "context dispatchers jobs builders flows", after_an_early_stop, NULL,
     "main  got      1\n"
     "main  collect  thrown IllegalStateException#1\n"},
    {"flow/violations/swallowed-failure-is-lost", "FLOW-9",
     "context dispatchers jobs builders flows", swallowed_failure_is_lost, NULL,
     "main  emit     thrown error\n"
     "main  collect  value unit\n"},
    {"flow/violations/from-a-supervisor-scope-is-fine", "FLOW-7",
     "context dispatchers jobs builders flows", from_a_supervisor_scope_is_fine, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/violations/from-any-other-job", "FLOW-6 FLOW-5",
     "context dispatchers jobs builders flows", from_any_other_job, NULL,
     "main  got               1\n"
     "main  undispatched      thrown IllegalStateException#1\n"
     "main  got               1\n"
     "main  scope-in-a-child  thrown IllegalStateException#2\n"
     "main  got               1\n"
     "main  non-cancellable   thrown IllegalStateException#3\n"},
    {"flow/violations/after-a-failure-in-a-scope", "FLOW-8",
     "context dispatchers jobs builders flows", after_a_failure_in_a_scope, NULL,
     "main  got      1\n"
     "main  first    thrown error\n"
     "main  second   thrown IllegalStateException#1\n"
     "main  collect  thrown IllegalStateException#2\n"},
    {"flow/violations/collector-without-a-job", "FLOW-6 FLOW-7",
     "context dispatchers builders flows", collector_without_a_job, NULL,
     "main  got         1\n"
     "main  start       suspended\n"
     "main  completion  thrown IllegalStateException#1\n"},
};
K_CASES(cases);
