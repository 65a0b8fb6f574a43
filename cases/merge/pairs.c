/* zip and combine. */
#include <case.h>

static void zip_pairs_in_order(void) {
    k_ref pairs = k_zip(k_flow(k_steps(s_emit(k_int(1)), s_yield(), s_emit(k_int(2)))),
                        k_flow(k_steps(s_emit(k_int(10)), s_emit(k_int(20)))),
                        k_steps(s_yield(), s_sum(k_it, k_other)));
    k_calls("collect", k_steps(s_collect(pairs, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void zip_ends_with_the_first(void) {
    k_ref endless = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(10)), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect", k_steps(s_collect(k_zip(k_flow(k_steps(s_emit(k_int(1)), s_stall())),
                                               endless, k_steps(s_sum(k_it, k_other))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_proceed();
}

static void zip_ends_with_the_second(void) {
    k_ref endless = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect",
            k_steps(s_collect(k_zip(endless, k_flow(k_steps(s_emit(k_int(10)), s_stall())),
                                    k_steps(s_sum(k_it, k_other))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_proceed();
}

static void zip_finishes_its_last_pair(void) {
    k_calls("collect",
            k_steps(s_collect(k_zip(k_flow_of(k_list(k_int(1), k_int(2))),
                                    k_flow_of(k_list(k_int(10))), k_steps(s_sum(k_it, k_other))),
                              k_steps(s_stall(), s_log_value("got", k_it)))));
    k_run_all();
    k_proceed();
}

static void zip_fails_as_one(void) {
    k_ref waits =
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_ref fails = k_flow(k_steps(s_stall(), s_throw("error")));
    k_calls("first", k_steps(s_collect(k_zip(fails, waits, k_steps(s_sum(k_it, k_other))),
                                       k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
    k_calls("second", k_steps(s_collect(k_zip(waits, fails, k_steps(s_sum(k_it, k_other))),
                                        k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
    k_ref collector =
        k_calls("both", k_steps(s_collect(k_zip(waits, waits, k_steps(s_sum(k_it, k_other))),
                                          k_steps(s_value(k_unit())))));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void zip_keeps_the_context(void) {
    k_ref pairs = k_zip(k_flow_of(k_list(k_int(1))), k_flow_of(k_list(NULL)),
                        k_steps(s_log_value("second", k_other), s_value(k_it)));
    k_calls("collect", k_steps(s_collect(k_flow(k_steps(s_collect(pairs, k_steps(s_emit(k_it))))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void combine_takes_the_latest(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(k_combine(k_receive_as_flow(first), k_receive_as_flow(second),
                                        k_steps(s_sum(k_it, k_other))),
                              k_steps(s_log_value("got", k_it)))));
    k_try_send(first, k_int(1));
    k_run_all();
    k_try_send(first, k_int(2));
    k_run_all();
    k_try_send(second, k_int(10));
    k_run_all();
    k_try_send(first, k_int(3));
    k_run_all();
    k_must(k_try_close(first, NULL));
    k_run_all();
    k_try_send(second, k_int(20));
    k_run_all();
    k_must(k_try_close(second, NULL));
    k_run_all();
}

static void combine_with_an_empty_flow(void) {
    k_calls("collect", k_steps(s_collect(k_combine(k_flow_of(k_empty_list()),
                                                   k_flow_of(k_list(k_int(1), k_int(2))),
                                                   k_steps(s_sum(k_it, k_other))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void combine_fails_as_one(void) {
    k_ref waits = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("upstream",
            k_steps(s_collect(k_combine(waits, k_flow(k_steps(s_stall(), s_throw("error"))),
                                        k_steps(s_sum(k_it, k_other))),
                              k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
    k_calls("stops", k_steps(s_first(k_combine(waits, k_flow(k_steps(s_stall(), s_emit(k_int(10)))),
                                               k_steps(s_sum(k_it, k_other))),
                                     NULL)));
    k_run_all();
    k_proceed();
}

static void cancelled_flow_cancels_combine(void) {
    k_ref stop = k_cancellation("stop");
    k_calls("collect", k_steps(s_collect(k_combine(k_flow_of(k_list(k_int(1))),
                                                   k_flow(k_steps(s_rethrow(stop))),
                                                   k_steps(s_sum(k_it, k_other))),
                                         k_steps(s_value(k_unit())))));
    k_run_all();
}

static void combine_takes_turns(void) {
    k_calls("collect", k_steps(s_collect(k_combine(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))),
                                                   k_flow_of(k_list(k_int(10), k_int(20))),
                                                   k_steps(s_sum(k_it, k_other))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void zip_ends_with_an_empty_flow(void) {
    k_ref waits =
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_ref empty = k_flow(k_steps(s_stall()));
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("first", k_steps(s_collect(k_zip(empty, waits, logs), logs)));
    k_run_all();
    k_proceed();
    k_calls("second", k_steps(s_collect(k_zip(waits, empty, logs), logs)));
    k_run_all();
    k_proceed();
}

static void zip_ends_while_a_value_waits(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_ref empty = k_flow(k_steps(s_stall()));
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("first", k_steps(s_collect(k_zip(empty, one, logs), logs)));
    k_run_all();
    k_proceed();
    k_calls("second", k_steps(s_collect(k_zip(one, empty, logs), logs)));
    k_run_all();
    k_proceed();
}

static void combine_answers_each_emission(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_ref pairs = k_combine(k_receive_as_flow(first), k_receive_as_flow(second),
                            k_steps(s_log_value("second", k_other), s_value(k_it)));
    k_calls("collect", k_steps(s_collect(pairs, k_steps(s_log_value("got", k_it)))));
    k_try_send(second, NULL);
    k_must(k_try_close(second, NULL));
    k_run_all();
    for (int i = 0; i < 2; i++) {
        k_try_send(first, k_int(1));
        k_run_all();
    }
    k_must(k_try_close(first, NULL));
    k_run_all();
}

static void combine_catches_up_with_the_latest(void) {
    k_ref busy = k_job(NULL);
    k_ref work = k_job(NULL);
    k_ref first = k_flow(k_steps(s_emit(k_int(1)), s_join(busy),
                                 s_repeat(5, k_steps(s_emit(k_int(2)))), s_emit(k_int(3))));
    k_ref second =
        k_flow(k_steps(s_emit(k_int(10)), s_join(busy), s_emit(k_int(20)), s_emit(k_int(30))));
    k_ref sums = k_combine(first, second, k_steps(s_sum(k_it, k_other)));
    k_calls("collect",
            k_steps(s_collect(
                sums, k_steps(s_join(work),
                              s_if_same(k_it, k_int(33), k_steps(s_log_value("got", k_it)))))));
    k_run_all();
    k_complete(busy);
    k_run_all();
    k_complete(work);
    k_run_all();
}

static const k_case cases[] = {
    {"merge/pairs/zip-pairs-in-order", "MERGE-8",
     "context dispatchers jobs builders flows merged-flows", zip_pairs_in_order, NULL,
     "main  got      11\n"
     "main  got      22\n"
     "main  collect  value unit\n"},
    {"merge/pairs/zip-ends-with-the-first", "MERGE-9",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     zip_ends_with_the_first, NULL,
     "main  got      11\n"
     "main  cleanup\n"
     "main  collect  value unit\n"},
    {"merge/pairs/zip-ends-with-the-second", "MERGE-9",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     zip_ends_with_the_second, NULL,
     "main  got      11\n"
     "main  cleanup\n"
     "main  collect  value unit\n"},
    {"merge/pairs/zip-finishes-its-last-pair", "MERGE-9",
     "context cancellable dispatchers jobs builders flows merged-flows", zip_finishes_its_last_pair,
     NULL,
     "main  got      11\n"
     "main  collect  value unit\n"},
    {"merge/pairs/zip-fails-as-one", "MERGE-10",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     zip_fails_as_one, NULL,
     "main  cleanup\n"
     "main  first    thrown error\n"
     "main  cleanup\n"
     "main  second   thrown error\n"
     "main  cleanup\n"
     "main  cleanup\n"
     "main  both     cancelled\n"},
    {"merge/pairs/zip-keeps-the-context", "MERGE-8 FLOW-5",
     "context dispatchers jobs builders flows merged-flows", zip_keeps_the_context, NULL,
     "main  second   null\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"merge/pairs/combine-takes-the-latest", "MERGE-11 MERGE-12",
     "context dispatchers jobs builders channels flows channel-flows merged-flows",
     combine_takes_the_latest, NULL,
     "main  got      12\n"
     "main  got      13\n"
     "main  got      23\n"
     "main  collect  value unit\n"},
    {"merge/pairs/combine-with-an-empty-flow", "MERGE-12",
     "context dispatchers jobs builders flows merged-flows", combine_with_an_empty_flow, NULL,
     "main  collect  value unit\n"},
    {"merge/pairs/combine-fails-as-one", "MERGE-10",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     combine_fails_as_one, NULL,
     "main  cleanup\n"
     "main  upstream  thrown error\n"
     "main  cleanup\n"
     "main  stops     value 11\n"},
    {"merge/pairs/cancelled-flow-cancels-combine", "MERGE-13",
     "context dispatchers jobs builders flows merged-flows", cancelled_flow_cancels_combine, NULL,
     "main  collect  cancelled\n"},
    {"merge/pairs/combine-takes-turns", "MERGE-14",
     "context dispatchers jobs builders flows merged-flows", combine_takes_turns, NULL,
     "main  got      11\n"
     "main  got      22\n"
     "main  got      23\n"
     "main  collect  value unit\n"},
    {"merge/pairs/zip-ends-with-an-empty-flow", "MERGE-9 MERGE-17",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     zip_ends_with_an_empty_flow, NULL,
     "main  cleanup\n"
     "main  first    value unit\n"
     "main  cleanup\n"
     "main  second   value unit\n"},
    {"merge/pairs/zip-ends-while-a-value-waits", "MERGE-9",
     "context cancellable dispatchers jobs builders flows merged-flows",
     zip_ends_while_a_value_waits, NULL,
     "main  first   value unit\n"
     "main  second  value unit\n"},
    {"merge/pairs/combine-answers-each-emission", "MERGE-11 MERGE-12",
     "context dispatchers jobs builders channels flows channel-flows merged-flows",
     combine_answers_each_emission, NULL,
     "main  second   null\n"
     "main  got      1\n"
     "main  second   null\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"merge/pairs/combine-catches-up-with-the-latest", "MERGE-11 MERGE-12",
     "context dispatchers jobs builders flows merged-flows", combine_catches_up_with_the_latest,
     NULL,
     "main  got      33\n"
     "main  collect  value unit\n"},
};
K_CASES(cases);
