/* launchIn, onStart and onCompletion. */
#include <case.h>

static void launch_in_is_a_child(void) {
    k_ref parent = k_job(NULL);
    k_ref job = k_launch_in(k_on_each(k_flow(k_steps(s_emit(k_int(1)), s_await_cancellation())),
                                      k_steps(s_log_value("got", k_it))),
                            k_scope_of(parent));
    k_log("launched");
    k_run_all();
    k_cancel(parent, NULL);
    k_run_all();
    k_log_job_state("job", job);
}

static void launch_in_reports_a_failure(void) {
    k_launch_in(k_flow(k_steps(s_throw("error"))), k_scope_of(NULL));
    k_run_all();
}

static void on_start_comes_first(void) {
    k_ref numbers = k_on_start(
        k_on_start(k_flow(k_steps(s_log("upstream"), s_emit(k_int(3)))), k_steps(s_emit(k_int(2)))),
        k_steps(s_yield(), s_emit(k_int(1))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void on_start_may_fail(void) {
    k_calls("collect", k_steps(s_collect(k_on_start(k_flow(k_steps(s_log("upstream"))),
                                                    k_steps(s_throw("error"))),
                                         k_steps(s_value(k_unit())))));
}

static void on_completion_may_emit(void) {
    k_calls("collect", k_steps(s_collect(k_on_completion(k_flow_of(k_list(k_int(1))),
                                                         k_steps(s_log_value("cause", k_it),
                                                                 s_yield(), s_emit(k_int(2)))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void on_completion_sees_each_end(void) {
    k_calls("upstream", k_steps(s_collect(k_on_completion(k_flow(k_steps(s_throw("first"))),
                                                          k_steps(s_log_value("cause", k_it))),
                                          k_steps(s_value(k_unit())))));
    k_calls("downstream", k_steps(s_collect(k_on_completion(k_flow_of(k_list(k_int(1))),
                                                            k_steps(s_log_value("cause", k_it))),
                                            k_steps(s_throw("second")))));
    k_calls("stop", k_steps(s_first(k_on_completion(k_flow_of(k_list(k_int(1))),
                                                    k_steps(s_log_cause("cause", k_it))),
                                    NULL)));
    k_ref collector =
        k_calls("wait", k_steps(s_collect(k_on_completion(k_flow(k_steps(s_await_cancellation())),
                                                          k_steps(s_log_cause("cause", k_it))),
                                          k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static void no_emit_after_a_failure(void) {
    k_ref numbers = k_on_completion(k_flow(k_steps(s_throw("error"))),
                                    k_steps(s_log_ending("emit", k_steps(s_emit(k_int(1))))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
}

static void on_completion_may_fail(void) {
    k_calls("after-success", k_steps(s_collect(k_on_completion(k_flow_of(k_list(k_int(1))),
                                                               k_steps(s_throw("action"))),
                                               k_steps(s_value(k_unit())))));
    k_calls("after-failure", k_steps(s_collect(k_on_completion(k_flow(k_steps(s_throw("error"))),
                                                               k_steps(s_throw("action"))),
                                               k_steps(s_value(k_unit())))));
}

static const k_case cases[] = {
    {"flow/ends/launch-in-is-a-child", "FLOW-26", "context dispatchers jobs job-helpers flows",
     launch_in_is_a_child, NULL,
     "main  launched\n"
     "main  got       1\n"
     "main  job       completed,cancelled\n"},
    {"flow/ends/launch-in-reports-a-failure", "FLOW-26", "context dispatchers jobs flows",
     launch_in_reports_a_failure, NULL, "main  reported  error\n"},
    {"flow/ends/on-start-comes-first", "FLOW-27", "context dispatchers jobs builders flows",
     on_start_comes_first, NULL,
     "main  got       1\n"
     "main  got       2\n"
     "main  upstream\n"
     "main  got       3\n"
     "main  collect   value unit\n"},
    {"flow/ends/on-start-may-fail", "FLOW-27", "context dispatchers jobs builders flows",
     on_start_may_fail, NULL, "main  collect  thrown error\n"},
    {"flow/ends/on-completion-may-emit", "FLOW-28", "context dispatchers jobs builders flows",
     on_completion_may_emit, NULL,
     "main  got      1\n"
     "main  cause    null\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/ends/on-completion-sees-each-end", "FLOW-28",
     "context dispatchers jobs builders job-helpers flows", on_completion_sees_each_end, NULL,
     "main  cause       first\n"
     "main  upstream    thrown first\n"
     "main  cause       second\n"
     "main  downstream  thrown second\n"
     "main  cause       cancelled\n"
     "main  stop        value 1\n"
     "main  cause       cancelled\n"
     "main  wait        cancelled\n"},
    {"flow/ends/no-emit-after-a-failure", "FLOW-29", "context dispatchers jobs builders flows",
     no_emit_after_a_failure, NULL,
     "main  emit     thrown error\n"
     "main  collect  thrown error\n"},
    {"flow/ends/on-completion-may-fail", "FLOW-30", "context dispatchers jobs builders flows",
     on_completion_may_fail, NULL,
     "main  after-success  thrown action\n"
     "main  after-failure  thrown action\n"},
};
K_CASES(cases);
