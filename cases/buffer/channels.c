/* From a channel to a flow, and back. */
#include <case.h>

static void receive_as_flow_fans_out(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref numbers = k_receive_as_flow(channel);
    k_calls("a", k_steps(s_first(numbers, NULL)));
    k_calls("b", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_try_send(channel, k_int(2));
    k_run_all();
    k_must(k_try_close(channel, k_error("cause")));
    k_run_all();
}

static void receive_as_flow_spares_the_channel(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_calls("collect", k_steps(s_collect(k_receive_as_flow(channel), k_steps(s_throw("error")))));
    k_log_channel_result("left", k_try_receive(channel));
}

static void consume_as_flow_cancels_the_channel(void) {
    k_ref channel = k_channel_with(2, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_calls("first", k_steps(s_first(k_consume_as_flow(channel), NULL)));
    k_log_channel_result("send", k_try_send(channel, k_int(3)));
}

static void consume_as_flow_only_once(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref numbers = k_consume_as_flow(channel);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    for (int i = 0; i < 2; i++)
        k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
}

static void consume_as_flow_through_a_buffer(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("first", k_steps(s_first(k_buffer(k_consume_as_flow(channel), 1, KCTS_SUSPEND), NULL)));
    k_run_all();
    k_try_send(channel, k_int(1));
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(2)));
}

static void produce_in_takes_the_buffer(void) {
    k_ref channel = k_produce_in(k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_log("buffered"),
                                                         s_emit(k_int(2)), s_log("emitted"))),
                                          1, KCTS_SUSPEND),
                                 k_scope_of(NULL));
    k_run_all();
    for (int i = 0; i < 3; i++) {
        k_log_channel_result("receive", k_try_receive(channel));
        k_run_all();
    }
}

static void produce_in_is_cancelled_with_its_channel(void) {
    k_ref channel =
        k_produce_in(k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1)), s_emit(k_int(2)),
                                                      s_log("emitted"), s_await_cancellation()),
                                              k_steps(s_log("cleanup"))))),
                     k_scope_of(NULL));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
}

static void produce_in_passes_a_failure_on(void) {
    k_ref channel = k_produce_in(k_flow(k_steps(s_throw("error"))), k_scope_of(NULL));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void produce_in_gives_the_channel_back(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref numbers = k_consume_as_flow(channel);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    k_ref again = k_produce_in(numbers, k_scope_of(NULL));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(again));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
}

static const k_case cases[] = {
    {"buffer/channels/receive-as-flow-fans-out", "BUFFER-13",
     "context dispatchers jobs builders channels flows channel-flows", receive_as_flow_fans_out,
     NULL,
     "main  a    value 1\n"
     "main  got  2\n"
     "main  b    thrown cause\n"},
    {"buffer/channels/receive-as-flow-spares-the-channel", "BUFFER-13",
     "context dispatchers jobs builders channels flows channel-flows",
     receive_as_flow_spares_the_channel, NULL,
     "main  collect  thrown error\n"
     "main  left     value 2\n"},
    {"buffer/channels/consume-as-flow-cancels-the-channel", "BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows",
     consume_as_flow_cancels_the_channel, NULL,
     "main  undelivered  2\n"
     "main  first        value 1\n"
     "main  send         closed cancelled\n"},
    {"buffer/channels/consume-as-flow-only-once", "BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows", consume_as_flow_only_once,
     NULL,
     "main  got      1\n"
     "main  collect  value unit\n"
     "main  collect  thrown IllegalStateException#1\n"},
    {"buffer/channels/consume-as-flow-through-a-buffer", "BUFFER-14 BUFFER-8",
     "context dispatchers jobs builders channels flows channel-flows",
     consume_as_flow_through_a_buffer, NULL,
     "main  first  value 1\n"
     "main  send   closed cancelled\n"},
    {"buffer/channels/produce-in-takes-the-buffer", "BUFFER-15",
     "context dispatchers jobs channels flows channel-flows", produce_in_takes_the_buffer, NULL,
     "main  buffered\n"
     "main  receive   value 1\n"
     "main  emitted\n"
     "main  receive   value 2\n"
     "main  receive   closed\n"},
    {"buffer/channels/produce-in-is-cancelled-with-its-channel", "BUFFER-15",
     "context dispatchers jobs job-helpers channels flows channel-flows",
     produce_in_is_cancelled_with_its_channel, NULL,
     "main  emitted\n"
     "main  cleanup\n"},
    {"buffer/channels/produce-in-passes-a-failure-on", "BUFFER-15",
     "context dispatchers jobs channels flows channel-flows", produce_in_passes_a_failure_on, NULL,
     "main  receive  closed error\n"},
    {"buffer/channels/produce-in-gives-the-channel-back", "BUFFER-15 BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows",
     produce_in_gives_the_channel_back, NULL,
     "main  receive  value 1\n"
     "main  collect  thrown IllegalStateException#1\n"},
};
K_CASES(cases);
