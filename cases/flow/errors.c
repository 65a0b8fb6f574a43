/* catch and retry see only what the upstream throws. */
#include <case.h>

static void catch_may_emit(void) {
    k_ref numbers = k_catch(k_flow(k_steps(s_emit(k_int(1)), s_throw("error"))),
                            k_steps(s_log_value("caught", k_it), s_yield(), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void catch_may_throw(void) {
    k_ref numbers = k_catch(k_catch(k_flow(k_steps(s_throw("first"))), k_steps(s_throw("second"))),
                            k_steps(s_log_value("caught", k_it), s_rethrow(k_it)));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_calls("quiet", k_steps(s_collect(
                         k_catch(k_flow_of(k_list(k_int(1))), k_steps(s_log_value("caught", k_it))),
                         k_steps(s_value(k_unit())))));
}

static void catch_ignores_the_downstream(void) {
    k_calls("collect", k_steps(s_collect(k_catch(k_flow_of(k_list(k_int(1))),
                                                 k_steps(s_log_value("caught", k_it))),
                                         k_steps(s_yield(), s_throw("error")))));
    k_run_all();
    k_calls("take", k_steps(s_collect(k_take(k_catch(k_flow_of(k_list(k_int(1), k_int(2))),
                                                     k_steps(s_log_value("caught", k_it))),
                                             1),
                                      k_steps(s_value(k_unit())))));
}

static void catch_ignores_a_failing_cleanup(void) {
    k_ref numbers =
        k_catch(k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_throw("cleanup"))))),
                k_steps(s_log_value("caught", k_it)));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_throw("error")))));
    k_calls("take", k_steps(s_collect(k_take(numbers, 1), k_steps(s_value(k_unit())))));
}

static void failure_beats_a_cleanup_that_is_cancelled(void) {
    k_ref stop = k_cancellation("stop");
    k_ref numbers =
        k_catch(k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_rethrow(stop))))),
                k_steps(s_log_value("caught", k_it)));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_throw("error")))));
}

static void catch_ignores_the_own_cancellation(void) {
    k_ref collector =
        k_calls("collect", k_steps(s_collect(k_catch(k_flow(k_steps(s_await_cancellation())),
                                                     k_steps(s_log_cause("caught", k_it))),
                                             k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static void catch_ignores_the_failure_of_a_sibling(void) {
    k_ref numbers =
        k_catch(k_flow(k_steps(s_await_cancellation())), k_steps(s_log_cause("caught", k_it)));
    k_calls("scope", k_steps(s_coroutine_scope(k_steps(
                         s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_stall(), s_throw("error"))),
                         s_collect(numbers, k_steps(s_value(k_unit())))))));
    k_run_all();
    k_proceed();
}

static void catch_takes_a_failure_after_a_cancellation(void) {
    k_ref numbers = k_catch(
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_throw("error"))))),
        k_steps(s_log_value("caught", k_it)));
    k_ref collector = k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static void retry_ends_with_a_success(void) {
    k_ref outcomes = k_channel(2, KCTS_SUSPEND);
    k_try_send(outcomes, k_int(1));
    k_try_send(outcomes, k_int(2));
    k_ref numbers = k_flow(k_steps(
        s_collect(k_take(k_receive_as_flow(outcomes), 1),
                  k_steps(s_if_same(k_it, k_int(1), k_steps(s_throw("error"))), s_emit(k_it)))));
    k_calls("collect", k_steps(s_collect(k_retry(numbers, 5, k_steps(s_value(k_bool(true)))),
                                         k_steps(s_log_value("got", k_it)))));
}

static void catch_takes_another_cancellation(void) {
    k_ref stop = k_cancellation("stop");
    k_calls("collect", k_steps(s_collect(k_catch(k_flow(k_steps(s_rethrow(stop))),
                                                 k_steps(s_log_value("caught", k_it))),
                                         k_steps(s_value(k_unit())))));
}

static void retry_counts_its_attempts(void) {
    k_ref numbers = k_retry(k_flow(k_steps(s_emit(k_int(1)), s_throw("error"))), 2,
                            k_steps(s_log_value("retry", k_it), s_value(k_bool(true))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_log_outcome("none",
                  k_try_retry(k_flow_of(k_list(k_int(1))), 0, k_steps(s_value(k_bool(true)))));
}

static void retry_asks_its_predicate(void) {
    k_calls("refuses",
            k_steps(s_collect(k_retry(k_flow(k_steps(s_log("attempt"), s_throw("error"))), 2,
                                      k_steps(s_yield(), s_value(k_bool(false)))),
                              k_steps(s_value(k_unit())))));
    k_run_all();
    k_calls("throws", k_steps(s_collect(k_retry(k_flow(k_steps(s_throw("error"))), 2,
                                                k_steps(s_throw("predicate"))),
                                        k_steps(s_value(k_unit())))));
}

static void retry_ignores_the_downstream(void) {
    k_calls("fails", k_steps(s_collect(k_retry(k_flow_of(k_list(k_int(1))), 2,
                                               k_steps(s_log("retry"), s_value(k_bool(true)))),
                                       k_steps(s_throw("error")))));
    k_ref collector =
        k_calls("waits", k_steps(s_collect(k_retry(k_flow(k_steps(s_await_cancellation())), 2,
                                                   k_steps(s_log("retry"), s_value(k_bool(true)))),
                                           k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static void retry_when_numbers_from_zero(void) {
    k_ref numbers = k_retry_when(
        k_flow(k_steps(s_throw("error"))),
        k_steps(s_log_number("attempt", k_other), s_emit(k_int(7)), s_value(k_bool(true))));
    k_calls("collect", k_steps(s_collect(k_take(numbers, 3), k_steps(s_log_value("got", k_it)))));
}

static const k_case cases[] = {
    {"flow/errors/catch-may-emit", "FLOW-21", "context dispatchers jobs builders flows",
     catch_may_emit, NULL,
     "main  got      1\n"
     "main  caught   error\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/errors/catch-may-throw", "FLOW-21", "context dispatchers jobs builders flows",
     catch_may_throw, NULL,
     "main  caught   second\n"
     "main  collect  thrown second\n"
     "main  quiet    value unit\n"},
    {"flow/errors/catch-ignores-the-downstream", "FLOW-22",
     "context dispatchers jobs builders flows", catch_ignores_the_downstream, NULL,
     "main  collect  thrown error\n"
     "main  take     value unit\n"},
    {"flow/errors/catch-ignores-a-failing-cleanup", "FLOW-22 FLOW-31",
     "context dispatchers jobs builders flows", catch_ignores_a_failing_cleanup, NULL,
     "main  collect  thrown cleanup\n"
     "main  take     thrown cleanup\n"},
    {"flow/errors/failure-beats-a-cleanup-that-is-cancelled", "FLOW-34",
     "context dispatchers jobs builders flows", failure_beats_a_cleanup_that_is_cancelled, NULL,
     "main  collect  thrown error\n"},
    {"flow/errors/catch-ignores-the-own-cancellation", "FLOW-23",
     "context dispatchers jobs builders job-helpers flows", catch_ignores_the_own_cancellation,
     NULL, "main  collect  cancelled\n"},
    {"flow/errors/catch-ignores-the-failure-of-a-sibling", "FLOW-23",
     "context cancellable dispatchers jobs builders job-helpers flows",
     catch_ignores_the_failure_of_a_sibling, NULL, "main  scope  thrown error\n"},
    {"flow/errors/catch-takes-a-failure-after-a-cancellation", "FLOW-23",
     "context dispatchers jobs builders job-helpers flows",
     catch_takes_a_failure_after_a_cancellation, NULL,
     "main  caught   error\n"
     "main  collect  value unit  ~FLOW-11 or cancelled\n"},
    {"flow/errors/retry-ends-with-a-success", "FLOW-24",
     "context dispatchers jobs builders channels flows channel-flows", retry_ends_with_a_success,
     NULL,
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"flow/errors/catch-takes-another-cancellation", "FLOW-23",
     "context dispatchers jobs builders flows", catch_takes_another_cancellation, NULL,
     "main  caught   stop\n"
     "main  collect  value unit\n"},
    {"flow/errors/retry-counts-its-attempts", "FLOW-24", "context dispatchers jobs builders flows",
     retry_counts_its_attempts, NULL,
     "main  got      1\n"
     "main  retry    error\n"
     "main  got      1\n"
     "main  retry    error\n"
     "main  got      1\n"
     "main  collect  thrown error\n"
     "main  none     thrown IllegalArgumentException#1\n"},
    {"flow/errors/retry-asks-its-predicate", "FLOW-24", "context dispatchers jobs builders flows",
     retry_asks_its_predicate, NULL,
     "main  attempt\n"
     "main  refuses  thrown error\n"
     "main  throws   thrown predicate\n"},
    {"flow/errors/retry-ignores-the-downstream", "FLOW-24 FLOW-22 FLOW-23",
     "context dispatchers jobs builders job-helpers flows", retry_ignores_the_downstream, NULL,
     "main  fails  thrown error\n"
     "main  waits  cancelled\n"},
    {"flow/errors/retry-when-numbers-from-zero", "FLOW-25",
     "context dispatchers jobs builders flows", retry_when_numbers_from_zero, NULL,
     "main  attempt  0\n"
     "main  got      7\n"
     "main  attempt  1\n"
     "main  got      7\n"
     "main  attempt  2\n"
     "main  got      7\n"
     "main  collect  value unit\n"},
};
K_CASES(cases);
