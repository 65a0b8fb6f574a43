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

static void launch_in_gives_its_own_job(void) {
    k_ref parent = k_job(NULL);
    k_ref waits = k_flow(k_steps(s_log("begins"), s_await_cancellation()));
    k_ref cancelled = k_launch_in(waits, k_scope_of(parent));
    k_run_all();
    k_cancel(cancelled, NULL);
    k_run_all();
    k_log_job_state("parent", parent);
    k_cancel(parent, NULL);
    k_ref late = k_launch_in(waits, k_scope_of(parent));
    k_run_all();
    k_log_job_state("late", late);
}

static void on_completion_sees_no_handled_end(void) {
    k_code acts = k_steps(s_log_cause("cause", k_it));
    k_code nothing = k_steps(s_value(k_unit()));
    k_ref taken = k_take(k_flow_of(k_list(k_int(1), k_int(2))), 1);
    k_ref caught = k_catch(k_flow(k_steps(s_throw("error"))), nothing);
    k_calls("taken", k_steps(s_collect(k_on_completion(taken, acts), nothing)));
    k_calls("caught", k_steps(s_collect(k_on_completion(caught, acts), nothing)));
}

static void on_completion_acts_once(void) {
    k_ref numbers = k_on_completion(k_flow_of(k_empty_list()),
                                    k_steps(s_log_cause("cause", k_it), s_emit(k_int(1))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_throw("error")))));
}

static void no_emit_after_any_bad_end(void) {
    k_code emits = k_steps(s_log_ending("emit", k_steps(s_emit(k_int(2)))));
    k_ref one = k_on_completion(k_flow_of(k_list(k_int(1))), emits);
    k_calls("downstream",
            k_steps(s_collect(one, k_steps(s_log_value("got", k_it), s_throw("error")))));
    k_calls("stop", k_steps(s_first(one, NULL)));
    k_ref waits = k_on_completion(k_flow(k_steps(s_await_cancellation())), emits);
    k_ref collector = k_calls("wait", k_steps(s_collect(waits, k_steps(s_log_value("got", k_it)))));
    k_cancel(collector, NULL);
    k_run_all();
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
    {"flow/ends/launch-in-gives-its-own-job", "FLOW-26",
     "context dispatchers jobs job-helpers flows", launch_in_gives_its_own_job, NULL,
     "main  begins\n"
     "main  parent  active\n"
     "main  late    completed,cancelled\n"},
    {"flow/ends/on-completion-sees-no-handled-end", "FLOW-28",
     "context dispatchers jobs builders flows", on_completion_sees_no_handled_end, NULL,
     "main  cause   null\n"
     "main  taken   value unit\n"
     "main  cause   null\n"
     "main  caught  value unit\n"},
    {"flow/ends/on-completion-acts-once", "FLOW-28 FLOW-30",
     "context dispatchers jobs builders flows", on_completion_acts_once, NULL,
     "main  cause    null\n"
     "main  collect  thrown error\n"},
    {"flow/ends/no-emit-after-any-bad-end", "FLOW-29",
     "context dispatchers jobs builders job-helpers flows", no_emit_after_any_bad_end, NULL,
     "main  got         1\n"
     "main  emit        thrown error\n"
     "main  downstream  thrown error\n"
     "main  emit        cancelled\n"
     "main  stop        value 1\n"
     "main  emit        cancelled\n"
     "main  wait        cancelled\n"},
};
K_CASES(cases);
