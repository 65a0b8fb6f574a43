/* merge and the flatMap operators. Channels say when each flow emits. */
#include <case.h>

static void merge_collects_all_at_once(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(k_merge(k_list(k_receive_as_flow(first), k_receive_as_flow(second))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_try_send(second, k_int(2));
    k_must(k_try_close(second, NULL));
    k_run_all();
    k_try_send(first, k_int(1));
    k_run_all();
    k_log("idle");
    k_must(k_try_close(first, NULL));
    k_run_all();
}

static void merge_fails_as_one(void) {
    k_ref waits =
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect",
            k_steps(s_collect(k_merge(k_list(waits, k_flow(k_steps(s_stall(), s_throw("error"))))),
                              k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
}

static void merge_stops_as_one(void) {
    k_ref waits =
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("first",
            k_steps(s_first(k_merge(k_list(waits, k_flow(k_steps(s_stall(), s_emit(k_int(1)))))),
                            NULL)));
    k_run_all();
    k_proceed();
}

static void merge_takes_a_buffer_and_a_context(void) {
    k_ref numbers =
        k_flow_on(k_buffer(k_merge(k_list(k_flow(k_steps(s_log_dispatcher("on"), s_emit(k_int(1)),
                                                         s_emit(k_int(2)), s_log("emitted"))))),
                           0, KCTS_SUSPEND),
                  k_queue_dispatcher("other"));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void merge_of_none(void) {
    k_calls("collect",
            k_steps(s_collect(k_merge(k_empty_list()), k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void concurrency_is_limited(void) {
    k_ref inner = k_flow(k_steps(s_log("begins"), s_stall()));
    k_calls("collect",
            k_steps(s_collect(k_flat_map_merge(k_flow_of(k_list(k_int(1), k_int(2), k_int(3))), 2,
                                               k_steps(s_value(inner))),
                              k_steps(s_value(k_unit())))));
    k_run_all();
    for (int i = 0; i < 3; i++) {
        k_log("release");
        k_proceed();
    }
}

static void concurrency_of_one_is_sequential(void) {
    k_ref inner = k_flow(k_steps(s_emit(k_int(1)), s_yield(), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(k_flat_map_merge(k_flow_of(k_list(k_int(1), k_int(2))), 1,
                                                          k_steps(s_value(inner))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log_outcome("none",
                  k_try_flat_map_merge(k_flow_of(k_list(k_int(1))), 0, k_steps(s_value(inner))));
}

static void inner_failure_ends_the_upstream(void) {
    k_ref upstream = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect",
            k_steps(s_collect(
                k_flat_map_merge(upstream, 2,
                                 k_steps(s_value(k_flow(k_steps(s_stall(), s_throw("error")))))),
                k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
}

static void concat_waits_for_each(void) {
    k_ref inner = k_flow(k_steps(s_emit(k_int(7)), s_stall()));
    k_calls("collect",
            k_steps(s_collect(k_flat_map_concat(k_flow_of(k_list(k_int(1), k_int(2))),
                                                k_steps(s_log_value("maps", k_it), s_value(inner))),
                              k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log("idle");
    k_proceed();
    k_proceed();
}

static void flow_on_reaches_the_inner_work(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_code works = k_steps(s_log_dispatcher("work"), s_emit(k_int(1)));
    k_ref flows[] = {k_flat_map_merge(one, 2, k_steps(s_value(k_flow(works)))),
                     k_transform_latest(one, works)};
    for (int i = 0; i < 2; i++) {
        k_calls("collect", k_steps(s_collect(k_flow_on(flows[i], k_queue_dispatcher("other")),
                                             k_steps(s_log_dispatcher("collector")))));
        k_run_all();
    }
}

static const k_case cases[] = {
    {"merge/flattening/merge-collects-all-at-once", "MERGE-1",
     "context dispatchers jobs builders channels flows channel-flows merged-flows",
     merge_collects_all_at_once, NULL,
     "main  got      2\n"
     "main  got      1\n"
     "main  idle\n"
     "main  collect  value unit\n"},
    {"merge/flattening/merge-fails-as-one", "MERGE-2",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     merge_fails_as_one, NULL,
     "main  cleanup\n"
     "main  collect  thrown error\n"},
    {"merge/flattening/merge-stops-as-one", "MERGE-2",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     merge_stops_as_one, NULL,
     "main  cleanup\n"
     "main  first    value 1\n"},
    {"merge/flattening/merge-takes-a-buffer-and-a-context", "MERGE-1 BUFFER-10",
     "context interception cancellable dispatchers jobs builders flows channel-flows merged-flows",
     merge_takes_a_buffer_and_a_context, NULL,
     "main  on       other\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect  value unit\n"},
    {"merge/flattening/merge-of-none", "MERGE-1",
     "context dispatchers jobs builders flows merged-flows", merge_of_none, NULL,
     "main  collect  value unit\n"},
    {"merge/flattening/concurrency-is-limited", "MERGE-3",
     "context cancellable dispatchers jobs builders flows merged-flows", concurrency_is_limited,
     NULL,
     "main  begins\n"
     "main  begins\n"
     "main  release\n"
     "main  begins\n"
     "main  release\n"
     "main  release\n"
     "main  collect  value unit\n"},
    {"merge/flattening/concurrency-of-one-is-sequential", "MERGE-3",
     "context dispatchers jobs builders flows merged-flows", concurrency_of_one_is_sequential, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      1\n"
     "main  got      2\n"
     "main  collect  value unit\n"
     "main  none     thrown IllegalArgumentException#1  ~MERGE-18 or returned | thrown *\n"},
    {"merge/flattening/inner-failure-ends-the-upstream", "MERGE-3 MERGE-2",
     "context cancellable dispatchers jobs builders job-helpers flows merged-flows",
     inner_failure_ends_the_upstream, NULL,
     "main  cleanup\n"
     "main  collect  thrown error\n"},
    {"merge/flattening/concat-waits-for-each", "MERGE-4",
     "context cancellable dispatchers jobs builders flows merged-flows", concat_waits_for_each,
     NULL,
     "main  maps     1\n"
     "main  got      7\n"
     "main  idle\n"
     "main  maps     2\n"
     "main  got      7\n"
     "main  collect  value unit\n"},
    {"merge/flattening/flow-on-reaches-the-inner-work", "BUFFER-5 BUFFER-10",
     "context interception dispatchers jobs builders flows channel-flows merged-flows",
     flow_on_reaches_the_inner_work, NULL,
     "main  work       other\n"
     "main  collector  queue\n"
     "main  collect    value unit\n"
     "main  work       other\n"
     "main  collector  queue\n"
     "main  collect    value unit\n"},
};
K_CASES(cases);
