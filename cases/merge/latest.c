/* A new value cancels the work on the one before. */
#include <case.h>

static void cancels_and_waits(void) {
    k_ref source = k_channel(1, KCTS_SUSPEND);
    k_ref numbers = k_transform_latest(
        k_receive_as_flow(source),
        k_steps(s_log_value("begins", k_it),
                s_if_same(k_it, k_int(1),
                          k_steps(s_finally(
                              k_steps(s_await_cancellation()),
                              k_steps(s_with_context(k_non_cancellable(), k_steps(s_stall())),
                                      s_log("cleaned"))))),
                s_emit(k_it)));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_try_send(source, k_int(1));
    k_run_all();
    k_try_send(source, k_int(2));
    k_run_all();
    k_log("idle");
    k_proceed();
    k_must(k_try_close(source, NULL));
    k_run_all();
}

static void last_one_runs_to_its_end(void) {
    k_calls("collect", k_steps(s_collect(k_transform_latest(k_flow_of(k_list(k_int(1))),
                                                            k_steps(s_stall(), s_emit(k_it))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void every_value_begins(void) {
    k_calls("collect", k_steps(s_collect(
                           k_transform_latest(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))),
                                              k_steps(s_emit(k_it), s_yield(), s_emit(k_int(0)))),
                           k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void failure_ends_the_upstream(void) {
    k_ref upstream = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect",
            k_steps(s_collect(k_transform_latest(upstream, k_steps(s_stall(), s_throw("error"))),
                              k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
}

static void collect_latest_cancels_the_action(void) {
    k_ref source = k_channel(1, KCTS_SUSPEND);
    k_ref collector =
        k_calls("collect",
                k_steps(s_collect_latest(k_receive_as_flow(source),
                                         k_steps(s_finally(k_steps(s_await_cancellation()),
                                                           k_steps(s_log_value("ends", k_it)))))));
    k_try_send(source, k_int(1));
    k_run_all();
    k_try_send(source, k_int(2));
    k_run_all();
    k_must(k_try_close(source, NULL));
    k_run_all();
    k_log("idle");
    k_cancel(collector, NULL);
    k_run_all();
}

static void cancelled_work_is_only_skipped(void) {
    k_ref stop = k_cancellation("stop");
    k_calls("collect", k_steps(s_collect(k_transform_latest(k_flow_of(k_list(k_int(1))),
                                                            k_steps(s_rethrow(stop))),
                                         k_steps(s_value(k_unit())))));
    k_run_all();
}

/* 1, an equal value, null and 2, each when all has settled. */
static void send_four(k_ref source) {
    k_ref values[] = {k_int(1), k_int(1), NULL, k_int(2)};
    for (size_t i = 0; i < sizeof values / sizeof(k_ref); i++) {
        k_try_send(source, values[i]);
        k_run_all();
    }
    k_must(k_try_close(source, NULL));
    k_run_all();
}

static void each_value_cancels_the_work_before(void) {
    k_ref source = k_channel(1, KCTS_SUSPEND);
    k_ref work = k_job(NULL);
    k_ref numbers = k_transform_latest(k_receive_as_flow(source),
                                       k_steps(s_emit(k_it), s_join(work), s_emit(k_int(9))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    send_four(source);
    k_complete(work);
    k_run_all();
}

static void new_value_spares_what_was_emitted(void) {
    k_ref source = k_channel(1, KCTS_SUSPEND);
    k_ref work = k_job(NULL);
    k_ref numbers = k_transform_latest(k_receive_as_flow(source), k_steps(s_emit(k_it)));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_join(work), s_log_value("got", k_it)))));
    send_four(source);
    k_complete(work);
    k_run_all();
}

static void collect_latest_finishes_only_the_last(void) {
    k_ref source = k_channel(1, KCTS_SUSPEND);
    k_ref work = k_job(NULL);
    k_calls("collect", k_steps(s_collect_latest(k_receive_as_flow(source),
                                                k_steps(s_log_value("begins", k_it), s_join(work),
                                                        s_log_value("ends", k_it)))));
    send_four(source);
    k_complete(work);
    k_run_all();
}

static const k_case cases[] = {
    {"merge/latest/cancels-and-waits", "MERGE-5 MERGE-6",
     "context cancellable dispatchers jobs builders job-helpers channels flows channel-flows merged-flows",
     cancels_and_waits, NULL,
     "main  begins   1\n"
     "main  idle\n"
     "main  cleaned\n"
     "main  begins   2\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"merge/latest/last-one-runs-to-its-end", "MERGE-5",
     "context cancellable dispatchers jobs builders flows merged-flows", last_one_runs_to_its_end,
     NULL,
     "main  idle\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"merge/latest/every-value-begins", "MERGE-6",
     "context dispatchers jobs builders flows merged-flows", every_value_begins, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  got      0\n"
     "main  collect  value unit\n"},
    {"merge/latest/failure-ends-the-upstream", "MERGE-5",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     failure_ends_the_upstream, NULL,
     "main  cleanup\n"
     "main  collect  thrown error\n"},
    {"merge/latest/collect-latest-cancels-the-action", "MERGE-7",
     "context dispatchers jobs builders job-helpers channels channel-flows merged-flows",
     collect_latest_cancels_the_action, NULL,
     "main  ends     1\n"
     "main  idle\n"
     "main  ends     2\n"
     "main  collect  cancelled\n"},
    {"merge/latest/cancelled-work-is-only-skipped", "MERGE-13",
     "context dispatchers jobs builders flows merged-flows", cancelled_work_is_only_skipped, NULL,
     "main  collect  value unit\n"},
    {"merge/latest/each-value-cancels-the-work-before", "MERGE-5",
     "context dispatchers jobs builders channels flows channel-flows merged-flows",
     each_value_cancels_the_work_before, NULL,
     "main  got      1\n"
     "main  got      1\n"
     "main  got      null\n"
     "main  got      2\n"
     "main  got      9\n"
     "main  collect  value unit\n"},
    {"merge/latest/new-value-spares-what-was-emitted", "MERGE-5 MERGE-15",
     "context dispatchers jobs builders channels flows channel-flows merged-flows",
     new_value_spares_what_was_emitted, NULL,
     "main  got      1\n"
     "main  got      1\n"
     "main  got      null\n"
     "main  got      2\n"
     "main  collect  value unit\n"},
    {"merge/latest/collect-latest-finishes-only-the-last", "MERGE-7",
     "context dispatchers jobs builders channels channel-flows merged-flows",
     collect_latest_finishes_only_the_last, NULL,
     "main  begins   1\n"
     "main  begins   1\n"
     "main  begins   null\n"
     "main  begins   2\n"
     "main  ends     2\n"
     "main  collect  value unit\n"},
};
K_CASES(cases);
