/* Each element is received or reported as undelivered, once. The events are sorted. */
#include <case.h>

static void send_against_receive_round(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_call("send", k_steps(s_send(channel, k_int(1))))));
    k_calls("receive", k_steps(s_receive(channel)));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void send_against_receive(void) {
    k_race(send_against_receive_round);
}

static void send_against_send_round(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_try_send("a", channel, k_int(1))));
    k_log_channel_result("b", k_try_send(channel, k_int(2)));
    k_join_rival();
    k_log_channel_result("got", k_try_receive(channel));
    k_log_gathered();
}

static void send_against_send(void) {
    k_race(send_against_send_round);
}

static void send_against_send_conflated_round(void) {
    k_ref channel = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_try_send(channel, k_int(0));
    k_gather_events();
    k_start_rival_steps(k_steps(s_try_send("a", channel, k_int(1))));
    k_try_send(channel, k_int(2));
    k_log_channel_result("got", k_try_receive(channel));
    k_join_rival();
    k_log_channel_result("left", k_try_receive(channel));
    k_log_gathered();
}

static void send_against_send_conflated(void) {
    k_race(send_against_send_conflated_round);
}

static void send_against_close_round(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref cause = k_error("cause");
    k_gather_events();
    k_start_rival_steps(k_steps(s_close(channel, cause)));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_join_rival();
    k_run_all();
    k_log_channel_result("got", k_try_receive(channel));
    k_log_gathered();
}

static void send_against_close(void) {
    k_race(send_against_close_round);
}

static void send_against_close_with_a_receiver_round(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref cause = k_error("cause");
    k_calls("receive", k_steps(s_receive(channel)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_close(channel, cause)));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void send_against_close_with_a_receiver(void) {
    k_race(send_against_close_with_a_receiver_round);
}

static void send_against_cancel_round(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel_channel(channel)));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void send_against_cancel(void) {
    k_race(send_against_cancel_round);
}

static void waiting_send_against_cancel_round(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel_channel(channel)));
    k_cancel(sender, NULL);
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void waiting_send_against_cancel(void) {
    k_race(waiting_send_against_cancel_round);
}

static void send_against_a_cancelled_receiver_round(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref receiver = k_calls("receive", k_steps(s_receive(channel)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(receiver)));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_join_rival();
    k_run_all();
    k_log_channel_result("left", k_try_receive(channel));
    k_log_gathered();
}

static void send_against_a_cancelled_receiver(void) {
    k_race(send_against_a_cancelled_receiver_round);
}

static void receive_against_a_cancelled_sender_round(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(sender)));
    k_log_channel_result("got", k_try_receive(channel));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void receive_against_a_cancelled_sender(void) {
    k_race(receive_against_a_cancelled_sender_round);
}

static void close_against_close_round(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref first = k_error("first");
    k_ref second = k_error("second");
    k_must(k_invoke_on_close(channel, k_steps(s_log_value("handler", k_it))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_log_ending("a", k_steps(s_close(channel, first)))));
    k_log_ending("b", k_try_close(channel, second));
    k_join_rival();
    k_log_gathered();
}

static void close_against_close(void) {
    k_race(close_against_close_round);
}

static void close_against_its_handler_round(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_close(channel, NULL)));
    k_must(k_invoke_on_close(channel, k_steps(s_log_value("handler", k_it))));
    k_join_rival();
    k_log_gathered();
}

static void close_against_its_handler(void) {
    k_race(close_against_its_handler_round);
}

static const k_case cases[] = {
    {"race/channels/send-against-receive", "RACE-17",
     "context threads dispatchers jobs builders channels", send_against_receive, NULL,
     "main  receive  value 1\n"
     "main  send     value unit\n"},
    {"race/channels/send-against-send", "RACE-17", "threads channels", send_against_send, NULL,
     "main  a    value unit\n"
     "main  b    failed\n"
     "main  got  value 1\n"
     "or\n"
     "main  a    failed\n"
     "main  b    value unit\n"
     "main  got  value 2\n"},
    {"race/channels/send-against-send-conflated", "RACE-17 CHANNEL-4", "threads channels",
     send_against_send_conflated, NULL,
     "main  a     value unit\n"
     "main  got   value 1\n"
     "main  left  failed\n"
     "or\n"
     "main  a     value unit\n"
     "main  got   value 2\n"
     "main  left  failed\n"
     "or\n"
     "main  a     value unit\n"
     "main  got   value 2\n"
     "main  left  value 1\n"},
    {"race/channels/send-against-close", "RACE-18",
     "context threads dispatchers jobs builders channels", send_against_close, NULL,
     "main  got          value 1\n"
     "main  send         value unit\n"
     "or\n"
     "main  got          closed cause\n"
     "main  send         thrown cause\n"
     "main  undelivered  1\n"},
    {"race/channels/send-against-close-with-a-receiver", "RACE-18",
     "context threads dispatchers jobs builders channels", send_against_close_with_a_receiver, NULL,
     "main  receive      value 1\n"
     "main  send         value unit\n"
     "or\n"
     "main  receive      thrown cause\n"
     "main  send         thrown cause\n"
     "main  undelivered  1\n"},
    {"race/channels/send-against-cancel", "RACE-18",
     "context threads dispatchers jobs builders channels", send_against_cancel, NULL,
     "main  send         value unit\n"
     "main  undelivered  1\n"
     "or\n"
     "main  send         cancelled\n"
     "main  undelivered  1\n"},
    {"race/channels/waiting-send-against-cancel", "RACE-18",
     "context threads dispatchers jobs builders channels", waiting_send_against_cancel, NULL,
     "main  send         cancelled\n"
     "main  undelivered  1\n"},
    {"race/channels/send-against-a-cancelled-receiver", "RACE-19",
     "context threads dispatchers jobs builders channels", send_against_a_cancelled_receiver, NULL,
     "main  left         failed\n"
     "main  receive      value 1\n"
     "or\n"
     "main  left         failed\n"
     "main  receive      cancelled\n"
     "main  undelivered  1\n"
     "or\n"
     "main  left         value 1\n"
     "main  receive      cancelled\n"},
    {"race/channels/receive-against-a-cancelled-sender", "RACE-20",
     "context threads dispatchers jobs builders channels", receive_against_a_cancelled_sender, NULL,
     "main  got          value 1\n"
     "main  send         cancelled\n"
     "or\n"
     "main  got          failed\n"
     "main  send         cancelled\n"
     "main  undelivered  1\n"},
    {"race/channels/close-against-close", "RACE-21", "threads channels", close_against_close, NULL,
     "main  a        value true\n"
     "main  b        value false\n"
     "main  handler  first\n"
     "or\n"
     "main  a        value false\n"
     "main  b        value true\n"
     "main  handler  second\n"},
    {"race/channels/close-against-its-handler", "RACE-21", "threads channels",
     close_against_its_handler, NULL, "main  handler  null\n"},
};
K_RACES(cases);
