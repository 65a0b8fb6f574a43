/* Where a flow looks at its collector's job. */
#include <case.h>

static void builder_checks_each_emit(void) {
    k_ref numbers = k_flow(k_steps(s_emit(k_int(1)), s_log("went-on"), s_emit(k_int(2))));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_cancel_self()))));
    k_run_all();
}

static void flow_of_does_not_check(void) {
    k_calls("collect",
            k_steps(s_collect(k_map(k_flow_of(k_list(k_int(1), k_int(2))), k_steps(s_value(k_it))),
                              k_steps(s_log_value("got", k_it), s_cancel_self()))));
    k_run_all();
}

static void cancellable_adds_the_check(void) {
    k_calls("collect", k_steps(s_collect(k_cancellable(k_flow_of(k_list(k_int(1), k_int(2)))),
                                         k_steps(s_log_value("got", k_it), s_cancel_self()))));
    k_run_all();
}

static void waiting_flow_cleans_up(void) {
    k_ref collector = k_calls(
        "collect", k_steps(s_collect(k_flow(k_steps(s_finally(k_steps(s_await_cancellation()),
                                                              k_steps(s_log("cleanup"))))),
                                     k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"flow/cancellation/builder-checks-each-emit", "FLOW-10",
     "context dispatchers jobs builders flows", builder_checks_each_emit, NULL,
     "main  got      1\n"
     "main  went-on\n"
     "main  collect  cancelled\n"},
    {"flow/cancellation/flow-of-does-not-check", "FLOW-11",
     "context dispatchers jobs builders flows", flow_of_does_not_check, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/cancellation/cancellable-adds-the-check", "FLOW-12",
     "context dispatchers jobs builders flows", cancellable_adds_the_check, NULL,
     "main  got      1\n"
     "main  collect  cancelled\n"},
    {"flow/cancellation/waiting-flow-cleans-up", "FLOW-4",
     "context dispatchers jobs builders job-helpers flows", waiting_flow_cleans_up, NULL,
     "main  cleanup\n"
     "main  collect  cancelled\n"},
};
K_CASES(cases);
