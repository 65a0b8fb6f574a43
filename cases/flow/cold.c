/* A cold flow runs in its collector's coroutine, anew for each. */
#include <case.h>

static void runs_for_each_collector(void) {
    k_ref numbers =
        k_flow(k_steps(s_log("start"), s_emit(k_int(1)), s_log("between"), s_emit(k_int(2))));
    k_log("made");
    k_calls("collect",
            k_steps(s_repeat(2, k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))))));
}

static void emit_waits_for_the_collector(void) {
    k_ref numbers =
        k_flow(k_steps(s_emit(k_int(1)), s_log("emitted"), s_stall(), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_stall()))));
    k_run_all();
    k_log("idle");
    k_proceed();
    k_proceed();
    k_proceed();
}

static void collector_fails_the_emit(void) {
    k_ref numbers = k_flow(
        k_steps(s_finally(k_steps(s_emit(k_int(1)), s_log("went-on")), k_steps(s_log("cleanup")))));
    k_calls("at-once", k_steps(s_collect(numbers, k_steps(s_throw("error")))));
    k_calls("later", k_steps(s_collect(numbers, k_steps(s_stall(), s_throw("error")))));
    k_proceed();
}

static void failure_reaches_the_collector(void) {
    k_calls("collect",
            k_steps(s_collect(k_flow(k_steps(s_emit(k_int(1)), s_yield(), s_throw("error"))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void has_the_context_of_the_collector(void) {
    k_ref key = k_key();
    k_ref numbers = k_flow(
        k_steps(s_log_element("element", key), s_log_dispatcher("dispatcher"), s_emit(k_int(1))));
    k_call_in("collect", k_plus(k_scope_of(NULL), k_element("mine", key)),
              k_steps(s_collect(numbers, k_steps(s_log_element("collector", key)))));
}

static void carries_any_value(void) {
    k_ref values = k_map(k_buffer(k_flow_of(k_list(NULL, k_error("error"), k_unit(), k_touchy())),
                                  KCTS_BUFFERED, KCTS_SUSPEND),
                         k_steps(s_value(k_it)));
    k_calls("collect", k_steps(s_collect(values, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static const k_case cases[] = {
    {"flow/cold/runs-for-each-collector", "FLOW-1 FLOW-2",
     "context dispatchers jobs builders flows", runs_for_each_collector, NULL,
     "main  made\n"
     "main  start\n"
     "main  got      1\n"
     "main  between\n"
     "main  got      2\n"
     "main  start\n"
     "main  got      1\n"
     "main  between\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/cold/emit-waits-for-the-collector", "FLOW-2",
     "context cancellable dispatchers jobs builders flows", emit_waits_for_the_collector, NULL,
     "main  got      1\n"
     "main  idle\n"
     "main  emitted\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/cold/collector-fails-the-emit", "FLOW-3",
     "context cancellable dispatchers jobs builders flows", collector_fails_the_emit, NULL,
     "main  cleanup\n"
     "main  at-once  thrown error\n"
     "main  cleanup\n"
     "main  later    thrown error\n"},
    {"flow/cold/failure-reaches-the-collector", "FLOW-3", "context dispatchers jobs builders flows",
     failure_reaches_the_collector, NULL,
     "main  got      1\n"
     "main  collect  thrown error\n"},
    {"flow/cold/has-the-context-of-the-collector", "FLOW-4",
     "context interception dispatchers jobs builders flows", has_the_context_of_the_collector, NULL,
     "main  element     mine\n"
     "main  dispatcher  queue\n"
     "main  collector   mine\n"
     "main  collect     value unit\n"},
    {"flow/cold/carries-any-value", "FLOW-2",
     "context dispatchers jobs builders equality flows channel-flows", carries_any_value, NULL,
     "main  got      null\n"
     "main  got      error\n"
     "main  got      unit\n"
     "main  got      touchy\n"
     "main  collect  value unit\n"},
};
K_CASES(cases);
