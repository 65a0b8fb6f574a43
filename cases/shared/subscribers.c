/* Subscribers of a shared flow, as they come and go. */
#include <case.h>

static void are_counted(void) {
    k_ref shared = k_shared_flow(0, 1, KCTS_SUSPEND);
    k_ref first = k_calls("a", k_steps(s_collect(shared, k_steps(s_value(k_unit())))));
    k_calls("b", k_steps(s_collect(shared, k_steps(s_throw("error")))));
    k_log_number("count", k_value(k_subscription_count(shared)));
    k_cancel(first, NULL);
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(shared)));
    k_try_emit(shared, k_int(1));
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(shared)));
}

static void count_is_not_conflated(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_try_emit(shared, k_int(1));
    k_ref watcher = k_calls("watch", k_steps(s_collect(k_subscription_count(shared),
                                                       k_steps(s_log_number("count", k_it)))));
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_run_all();
    k_cancel(watcher, NULL);
    k_run_all();
}

static void flow_on_changes_nothing(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref collector = k_calls(
        "collect",
        k_steps(s_collect(k_buffer(k_flow_on(shared, k_queue_dispatcher("other")), 0, KCTS_SUSPEND),
                          k_steps(s_await_cancellation()))));
    k_run_all();
    k_calls("one", k_steps(s_emit_to(shared, k_int(1))));
    k_run_all();
    k_ref second = k_calls("two", k_steps(s_emit_to(shared, k_int(2))));
    k_run_all();
    k_cancel(second, NULL);
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void buffer_frees_the_emitter(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref collector = k_calls("collect", k_steps(s_collect(k_buffer(shared, 2, KCTS_SUSPEND),
                                                           k_steps(s_await_cancellation()))));
    k_run_all();
    k_calls("emit", k_steps(s_repeat(3, k_steps(s_emit_to(shared, k_int(1))))));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
}

static void on_subscription_misses_nothing(void) {
    k_ref shared = k_shared_flow(0, 1, KCTS_SUSPEND);
    k_ref greeted = k_on_subscription(
        k_on_subscription(shared, k_steps(s_try_emit(shared, k_int(3)), s_emit(k_int(1)))),
        k_steps(s_yield(), s_emit(k_int(2))));
    k_calls("collect", k_steps(s_collect(k_take(greeted, 3), k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void on_subscription_may_fail(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_calls("collect", k_steps(s_collect(k_on_subscription(shared, k_steps(s_throw("error"))),
                                         k_steps(s_value(k_unit())))));
    k_run_all();
    k_log_number("count", k_value(k_subscription_count(shared)));
}

static void wake_in_the_order_of_their_seats(void) {
    k_ref shared = k_shared_flow(0, 1, KCTS_SUSPEND);
    k_ref gone = k_calls("a", k_steps(s_first(shared, NULL)));
    k_calls("b", k_steps(s_first(shared, NULL)));
    k_cancel(gone, NULL);
    k_run_all();
    k_calls("c", k_steps(s_first(shared, NULL)));
    k_calls("d", k_steps(s_first(shared, NULL)));
    k_try_emit(shared, k_int(1));
    k_run_all();
}

static void cancelled_subscriber_gets_no_more(void) {
    k_ref shared = k_shared_flow(2, 0, KCTS_SUSPEND);
    k_try_emit(shared, k_int(1));
    k_try_emit(shared, k_int(2));
    k_calls("collect",
            k_steps(s_collect(shared, k_steps(s_log_value("got", k_it), s_cancel_self()))));
    k_run_all();
}

static void emitter_waits_for_on_subscription(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_launch_in(k_on_each(k_take(k_on_subscription(shared, k_steps(s_stall())), 1),
                          k_steps(s_log_value("got", k_it))),
                k_scope_of(NULL));
    k_run_all();
    k_log_value("try", k_try_emit(shared, k_int(1)));
    k_ref emitter = k_launch(k_scope_of(NULL), KCTS_START_DEFAULT,
                             k_function_of(K_IN_SCOPE, k_steps(s_emit_to(shared, k_int(2)))));
    k_run_all();
    k_log_job_state("emitter", emitter);
    k_proceed();
    k_log_job_state("emitter", emitter);
}

static void cancelled_one_counts_until_it_runs(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_cancel(k_calls("collect", k_steps(s_first(shared, NULL))), NULL);
    k_log_number("count", k_value(k_subscription_count(shared)));
    k_log_value("try", k_try_emit(shared, k_int(1)));
    k_run_all();
}

static const k_case cases[] = {
    {"shared/subscribers/are-counted", "SHARED-11 SHARED-21",
     "context dispatchers jobs builders flows shared-flows state-flows", are_counted, NULL,
     "main  count  2\n"
     "main  a      cancelled\n"
     "main  count  1\n"
     "main  b      thrown error\n"
     "main  count  0\n"},
    {"shared/subscribers/count-is-not-conflated", "SHARED-11",
     "context dispatchers jobs builders flows shared-flows", count_is_not_conflated, NULL,
     "main  count  0\n"
     "main  first  value 1  ~SHARED-24 earlier 1 ~SHARED-24 later 2\n"
     "main  count  1\n"
     "main  count  0\n"
     "main  watch  cancelled\n"},
    {"shared/subscribers/flow-on-changes-nothing", "SHARED-13",
     "context dispatchers jobs builders job-helpers flows channel-flows shared-flows",
     flow_on_changes_nothing, NULL,
     "main  one      value unit\n"
     "main  two      cancelled\n"
     "main  collect  cancelled\n"},
    {"shared/subscribers/buffer-frees-the-emitter", "SHARED-13",
     "context dispatchers jobs builders job-helpers flows channel-flows shared-flows",
     buffer_frees_the_emitter, NULL,
     "main  emit     value unit\n"
     "main  collect  cancelled\n"},
    {"shared/subscribers/on-subscription-misses-nothing", "SHARED-14",
     "context dispatchers jobs builders flows shared-flows", on_subscription_misses_nothing, NULL,
     "main  got      1  ~SHARED-25 any-order\n"
     "main  got      2  ~SHARED-25 any-order\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"shared/subscribers/on-subscription-may-fail", "SHARED-14 SHARED-11",
     "context dispatchers jobs builders flows shared-flows state-flows", on_subscription_may_fail,
     NULL,
     "main  collect  thrown error\n"
     "main  count    0\n"},
    {"shared/subscribers/wake-in-the-order-of-their-seats", "SHARED-15",
     "context dispatchers jobs builders flows shared-flows", wake_in_the_order_of_their_seats, NULL,
     "main  a  cancelled\n"
     "main  c  value 1\n"
     "main  b  value 1\n"
     "main  d  value 1\n"},
    {"shared/subscribers/cancelled-subscriber-gets-no-more", "SHARED-16",
     "context dispatchers jobs builders flows shared-flows", cancelled_subscriber_gets_no_more,
     NULL,
     "main  got      1\n"
     "main  collect  cancelled\n"},
    {"shared/subscribers/emitter-waits-for-on-subscription", "SHARED-14 SHARED-4",
     "context cancellable dispatchers jobs builders flows shared-flows",
     emitter_waits_for_on_subscription, NULL,
     "main  try      false\n"
     "main  emitter  active\n"
     "main  got      2\n"
     "main  emitter  completed\n"},
    {"shared/subscribers/cancelled-one-counts-until-it-runs", "SHARED-23",
     "context dispatchers jobs builders flows shared-flows state-flows",
     cancelled_one_counts_until_it_runs, NULL,
     "main  count    1\n"
     "main  try      false\n"
     "main  collect  cancelled\n"},
};
K_CASES(cases);
