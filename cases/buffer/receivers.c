/* What receiveAsFlow, consumeAsFlow and produceIn do with their channel at each end. */
#include <case.h>

static k_ref collect_logging(const char *kind, k_ref flow) {
    k_ref collector = k_calls(kind, k_steps(s_collect(flow, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    return collector;
}

static void cancel_a_collector(k_ref flow, k_ref channel) {
    k_cancel(collect_logging("collect", flow), NULL);
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
}

static void cancelled_collector_spares_the_channel(void) {
    k_ref direct = k_channel(1, KCTS_SUSPEND);
    cancel_a_collector(k_receive_as_flow(direct), direct);
    k_ref fused = k_channel(1, KCTS_SUSPEND);
    cancel_a_collector(k_conflate(k_receive_as_flow(fused)), fused);
}

static void any_bad_end_consumes_the_channel(void) {
    k_ref fused = k_channel(1, KCTS_SUSPEND);
    cancel_a_collector(k_flow_on(k_consume_as_flow(fused), k_queue_dispatcher("other")), fused);
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_calls("fails", k_steps(s_collect(k_consume_as_flow(channel), k_steps(s_throw("error")))));
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(2)));
}

static void close_ends_every_collector(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref numbers = k_receive_as_flow(channel);
    collect_logging("collect", numbers);
    collect_logging("collect", numbers);
    k_must(k_try_close(channel, NULL));
    k_run_all();
    collect_logging("late", numbers);
    k_ref failed = k_channel(1, KCTS_SUSPEND);
    k_try_send(failed, k_int(1));
    k_must(k_try_close(failed, k_error("cause")));
    collect_logging("consume", k_consume_as_flow(failed));
}

static void element_in_flight_is_undelivered(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref collector = collect_logging("collect", k_receive_as_flow(channel));
    k_try_send(channel, k_int(1));
    k_cancel(collector, NULL);
    k_run_all();
}

/* The second element may be collected, reported or left, which the last cancel reports. */
static void account_for_both(k_ref (*as_flow)(k_ref)) {
    k_ref channel = k_channel_with(2, KCTS_SUSPEND, k_steps(s_log_value("accounted", k_it)));
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_launch(k_scope_of(NULL), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE, k_steps(s_collect(as_flow(channel),
                                                         k_steps(s_log_value("accounted", k_it),
                                                                 s_cancel_self())))));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static k_ref receiving(k_ref channel) {
    return k_receive_as_flow(channel);
}

static k_ref consuming(k_ref channel) {
    return k_consume_as_flow(channel);
}

static void collector_that_cancels_itself_loses_nothing(void) {
    account_for_both(receiving);
    account_for_both(consuming);
}

static void collect_twice_at_once(k_ref flow, k_ref channel) {
    collect_logging("first", flow);
    collect_logging("second", flow);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    k_run_all();
}

static void second_consumer_is_refused_at_once(void) {
    k_ref direct = k_channel(1, KCTS_SUSPEND);
    collect_twice_at_once(k_consume_as_flow(direct), direct);
    k_ref fused = k_channel(1, KCTS_SUSPEND);
    collect_twice_at_once(k_buffer(k_consume_as_flow(fused), 1, KCTS_SUSPEND), fused);
}

static void produce_in_gives_the_same_channel(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref scope = k_scope_of(NULL);
    k_ref received = k_receive_as_flow(channel);
    k_ref consumed = k_consume_as_flow(channel);
    k_log_bool("received", k_same(k_produce_in(received, scope), channel));
    k_log_bool("again", k_same(k_produce_in(received, scope), channel));
    k_log_bool("consumed", k_same(k_produce_in(consumed, scope), channel));
    k_log_outcome("again", k_try_produce_in(consumed, scope));
    k_must(k_try_close(channel, NULL));
    k_run_all();
}

static void produce_in_is_a_child(void) {
    k_ref parent = k_job(NULL);
    k_ref channel = k_produce_in(
        k_flow(k_steps(s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup"))))),
        k_scope_of(parent));
    k_run_all();
    k_cancel(parent, NULL);
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static const k_case cases[] = {
    {"buffer/receivers/cancelled-collector-spares-the-channel", "BUFFER-13",
     "context dispatchers jobs builders channels flows channel-flows",
     cancelled_collector_spares_the_channel, NULL,
     "main  collect  cancelled\n"
     "main  send     value unit\n"
     "main  collect  cancelled\n"
     "main  send     value unit\n"},
    {"buffer/receivers/any-bad-end-consumes-the-channel", "BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows",
     any_bad_end_consumes_the_channel, NULL,
     "main  collect  cancelled\n"
     "main  send     closed cancelled\n"
     "main  fails    thrown error\n"
     "main  send     closed cancelled\n"},
    {"buffer/receivers/close-ends-every-collector", "BUFFER-13 BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows", close_ends_every_collector,
     NULL,
     "main  collect  value unit\n"
     "main  collect  value unit\n"
     "main  late     value unit\n"
     "main  got      1\n"
     "main  consume  thrown cause\n"},
    {"buffer/receivers/element-in-flight-is-undelivered", "BUFFER-13",
     "context dispatchers jobs builders channels flows channel-flows",
     element_in_flight_is_undelivered, NULL,
     "main  undelivered  1\n"
     "main  collect      cancelled\n"},
    {"buffer/receivers/collector-that-cancels-itself-loses-nothing", "BUFFER-13 BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows",
     collector_that_cancels_itself_loses_nothing, NULL,
     "main  accounted  1\n"
     "main  accounted  2\n"
     "main  accounted  1\n"
     "main  accounted  2\n"},
    {"buffer/receivers/second-consumer-is-refused-at-once", "BUFFER-14 BUFFER-22",
     "context dispatchers jobs builders channels flows channel-flows",
     second_consumer_is_refused_at_once, NULL,
     "main  second  thrown IllegalStateException#1\n"
     "main  got     1\n"
     "main  first   value unit\n"
     "main  second  thrown IllegalStateException#2\n"
     "main  got     1\n"
     "main  first   value unit\n"},
    {"buffer/receivers/produce-in-gives-the-same-channel", "BUFFER-22",
     "context dispatchers jobs channels channel-flows", produce_in_gives_the_same_channel, NULL,
     "main  received  true\n"
     "main  again     true\n"
     "main  consumed  true\n"
     "main  again     thrown IllegalStateException#1\n"},
    {"buffer/receivers/produce-in-is-a-child", "BUFFER-15",
     "context dispatchers jobs job-helpers channels flows channel-flows", produce_in_is_a_child,
     NULL,
     "main  cleanup\n"
     "main  receive  closed cancelled\n"},
};
K_CASES(cases);
