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

static void builder_checks_the_first_emit_and_a_scope(void) {
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("first", k_steps(s_collect(k_flow(k_steps(s_cancel_self(), s_emit(k_int(1)))), logs)));
    k_ref scoped = k_flow(
        k_steps(s_coroutine_scope(k_steps(s_emit(k_int(1)), s_cancel_self(), s_emit(k_int(2))))));
    k_calls("scope", k_steps(s_collect(scoped, logs)));
    k_run_all();
}

/* The collector is cancelled with `stop` while it works on the first value, and does not notice. */
static void cancel_during_the_first(const char *kind, k_ref flow) {
    k_ref watched = k_on_completion(k_cancellable(flow), k_steps(s_log_value("cause", k_it)));
    k_ref collector = k_calls(
        kind,
        k_steps(s_collect(
            watched,
            k_steps(s_log_value("got", k_it),
                    s_if_same(k_it, k_int(1),
                              k_steps(s_with_context(k_non_cancellable(), k_steps(s_stall()))))))));
    k_run_all();
    k_cancel(collector, k_cancellation("stop"));
    k_proceed();
}

static void cancellable_checks_any_upstream(void) {
    k_ref numbers = k_flow_of(k_list(k_int(1), k_int(2)));
    cancel_during_the_first("flow-of", numbers);
    cancel_during_the_first("buffer", k_buffer(numbers, 2, KCTS_SUSPEND));
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    cancel_during_the_first("channel", k_receive_as_flow(channel));
}

static void cancellable_checks_after_an_operator(void) {
    k_ref numbers = k_on_each(k_flow(k_steps(s_emit(k_int(1)))), k_steps(s_cancel_self()));
    k_calls("collect",
            k_steps(s_collect(k_cancellable(numbers), k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static const k_case cases[] = {
    {"flow/cancellation/builder-checks-each-emit", "FLOW-10",
     "context dispatchers jobs builders flows", builder_checks_each_emit, NULL,
     "main  got      1\n"
     "main  went-on  ~FLOW-11 optional\n"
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
    {"flow/cancellation/builder-checks-the-first-emit-and-a-scope", "FLOW-10",
     "context dispatchers jobs builders flows", builder_checks_the_first_emit_and_a_scope, NULL,
     "main  first  cancelled\n"
     "main  got    1\n"
     "main  scope  cancelled\n"},
    {"flow/cancellation/cancellable-checks-any-upstream", "FLOW-12",
     "context cancellable dispatchers jobs builders channels flows channel-flows",
     cancellable_checks_any_upstream, NULL,
     "main  got      1\n"
     "main  cause    stop  ~JOB-56 any-cancellation\n"
     "main  flow-of  cancelled\n"
     "main  got      1\n"
     "main  cause    stop  ~JOB-56 any-cancellation\n"
     "main  buffer   cancelled\n"
     "main  got      1\n"
     "main  cause    stop  ~JOB-56 any-cancellation\n"
     "main  channel  cancelled\n"},
    {"flow/cancellation/cancellable-checks-after-an-operator", "FLOW-12",
     "context dispatchers jobs builders flows", cancellable_checks_after_an_operator, NULL,
     "main  collect  cancelled\n"},
};
K_CASES(cases);
