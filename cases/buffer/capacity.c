/* buffer and conflate. The collector holds the first value while the others arrive. */
#include <case.h>

static void producer_runs_ahead(void) {
    k_ref numbers = k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_emit(k_int(3)),
                                            s_log("buffered"), s_emit(k_int(4)), s_log("emitted"))),
                             2, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void rendezvous_runs_one_ahead(void) {
    k_ref numbers = k_buffer(
        k_flow(k_steps(s_emit(k_int(1)), s_log("ahead"), s_emit(k_int(2)), s_log("emitted"))), 0,
        KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void conflate_keeps_the_last(void) {
    k_ref numbers = k_conflate(
        k_flow(k_steps(s_emit(k_int(1)), s_stall(), s_emit(k_int(2)), s_emit(k_int(3)))));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it),
                                               s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
}

static void conflated_is_a_capacity(void) {
    k_ref numbers =
        k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_stall(), s_emit(k_int(2)), s_emit(k_int(3)))),
                 KCTS_CONFLATED, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it),
                                               s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
}

static void drops_the_latest(void) {
    k_ref numbers = k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_stall(), s_emit(k_int(2)),
                                            s_emit(k_int(3)), s_emit(k_int(4)))),
                             2, KCTS_DROP_LATEST);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it),
                                               s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
}

static void bad_capacity_is_refused(void) {
    k_log_outcome("negative", k_try_buffer(k_flow_of(k_list(k_int(1))), -3, KCTS_SUSPEND));
    k_log_outcome("conflated",
                  k_try_buffer(k_flow_of(k_list(k_int(1))), KCTS_CONFLATED, KCTS_DROP_LATEST));
}

static void size_replaces_the_default(void) {
    k_ref numbers = k_buffer(
        k_flow_on(
            k_buffer(k_buffer(k_channel_flow(k_steps(s_send(k_this, k_int(1)),
                                                     s_send(k_this, k_int(2)), s_log("buffered"),
                                                     s_send(k_this, k_int(3)), s_log("sent"))),
                              KCTS_BUFFERED, KCTS_SUSPEND),
                     1, KCTS_SUSPEND),
            k_queue_dispatcher("other")),
        KCTS_BUFFERED, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void size_reaches_a_channel_flow(void) {
    k_ref numbers = k_buffer(k_channel_flow(k_steps(s_send(k_this, k_int(1)), s_log("ahead"),
                                                    s_send(k_this, k_int(2)), s_log("sent"))),
                             0, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void sizes_add_up(void) {
    k_ref numbers =
        k_buffer(k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_repeat(3, k_steps(s_emit(k_int(2)))),
                                         s_log("buffered"), s_emit(k_int(3)), s_log("emitted"))),
                          1, KCTS_SUSPEND),
                 2, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void sizes_do_not_overflow(void) {
    k_ref numbers = k_buffer(
        k_buffer(k_flow(k_steps(s_repeat(200, k_steps(s_emit(k_int(1)))), s_log("emitted"))),
                 KCTS_UNLIMITED, KCTS_SUSPEND),
        2, KCTS_SUSPEND);
    k_ref collector =
        k_calls("collect", k_steps(s_collect(numbers, k_steps(s_await_cancellation()))));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void operator_between_prevents_fusion(void) {
    k_ref numbers = k_buffer(
        k_map(k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_log("two-ahead"),
                                      s_emit(k_int(3)), s_log("emitted"))),
                       0, KCTS_SUSPEND),
              k_steps(s_value(k_it))),
        0, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void dropping_replaces_the_earlier_size(void) {
    k_ref numbers = k_conflate(
        k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_stall(), s_emit(k_int(2)), s_emit(k_int(3)))),
                 5, KCTS_SUSPEND));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it),
                                               s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
}

static void later_size_keeps_the_policy(void) {
    k_ref numbers = k_buffer(k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_stall(), s_emit(k_int(2)),
                                                     s_emit(k_int(3)), s_emit(k_int(4)))),
                                      1, KCTS_DROP_OLDEST),
                             1, KCTS_SUSPEND);
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it),
                                               s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
}

static void refuse_sooner_or_later(const char *kind, int capacity, kcts_overflow overflow) {
    k_ref source = k_channel_flow(k_steps(s_value(k_unit())));
    k_result made = k_try_buffer(source, capacity, overflow);
    k_calls(kind, k_steps(k_is_thrown(made) ? s_rethrow(made.handle)
                                            : s_collect(made.handle, k_steps(s_value(k_unit())))));
    k_run_all();
}

static void bad_capacity_is_never_used(void) {
    refuse_sooner_or_later("negative", -3, KCTS_SUSPEND);
    refuse_sooner_or_later("conflated", KCTS_CONFLATED, KCTS_DROP_LATEST);
}

static const k_case cases[] = {
    {"buffer/capacity/producer-runs-ahead", "BUFFER-8",
     "context cancellable dispatchers jobs builders flows channel-flows", producer_runs_ahead, NULL,
     "main  buffered\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect   value unit\n"},
    {"buffer/capacity/rendezvous-runs-one-ahead", "BUFFER-8",
     "context cancellable dispatchers jobs builders flows channel-flows", rendezvous_runs_one_ahead,
     NULL,
     "main  ahead\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/conflate-keeps-the-last", "BUFFER-9",
     "context cancellable dispatchers jobs builders flows channel-flows", conflate_keeps_the_last,
     NULL,
     "main  got      1\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/conflated-is-a-capacity", "BUFFER-9",
     "context cancellable dispatchers jobs builders flows channel-flows", conflated_is_a_capacity,
     NULL,
     "main  got      1\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/drops-the-latest", "BUFFER-9",
     "context cancellable dispatchers jobs builders flows channel-flows", drops_the_latest, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/bad-capacity-is-refused", "BUFFER-20", "flows channel-flows",
     bad_capacity_is_refused, NULL,
     "main  negative   thrown IllegalArgumentException#1\n"
     "main  conflated  thrown IllegalArgumentException#2\n"},
    {"buffer/capacity/size-replaces-the-default", "BUFFER-10",
     "context cancellable dispatchers jobs builders channels flows channel-flows",
     size_replaces_the_default, NULL,
     "main  buffered\n"
     "main  idle\n"
     "main  sent\n"
     "main  collect   value unit\n"},
    {"buffer/capacity/size-reaches-a-channel-flow", "BUFFER-10",
     "context cancellable dispatchers jobs builders channels flows channel-flows",
     size_reaches_a_channel_flow, NULL,
     "main  ahead\n"
     "main  idle\n"
     "main  sent\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/sizes-add-up", "BUFFER-10",
     "context cancellable dispatchers jobs builders flows channel-flows", sizes_add_up, NULL,
     "main  buffered\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect   value unit\n"},
    {"buffer/capacity/sizes-do-not-overflow", "BUFFER-10",
     "context dispatchers jobs builders job-helpers flows channel-flows", sizes_do_not_overflow,
     NULL,
     "main  emitted\n"
     "main  collect  cancelled\n"},
    {"buffer/capacity/operator-between-prevents-fusion", "BUFFER-10",
     "context cancellable dispatchers jobs builders flows channel-flows",
     operator_between_prevents_fusion, NULL,
     "main  two-ahead\n"
     "main  idle\n"
     "main  emitted\n"
     "main  collect    value unit\n"},
    {"buffer/capacity/dropping-replaces-the-earlier-size", "BUFFER-11",
     "context cancellable dispatchers jobs builders flows channel-flows",
     dropping_replaces_the_earlier_size, NULL,
     "main  got      1\n"
     "main  got      2  ~BUFFER-19 extra\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/later-size-keeps-the-policy", "BUFFER-11",
     "context cancellable dispatchers jobs builders flows channel-flows",
     later_size_keeps_the_policy, NULL,
     "main  got      1\n"
     "main  got      3\n"
     "main  got      4\n"
     "main  collect  value unit\n"},
    {"buffer/capacity/bad-capacity-is-never-used", "BUFFER-8",
     "context dispatchers jobs builders channel-flows", bad_capacity_is_never_used, NULL,
     "main  negative   thrown IllegalArgumentException#1\n"
     "main  conflated  thrown IllegalArgumentException#2\n"},
};
K_CASES(cases);
