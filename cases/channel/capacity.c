/* When a send waits, and which elements a full channel keeps. */
#include <case.h>

static void rendezvous_sender_waits(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
    k_log("idle");
    k_calls("receive", k_steps(s_receive(channel)));
    k_run_all();
}

static void rendezvous_receiver_waits(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("receive", k_steps(s_receive(channel)));
    k_run_all();
    k_log("idle");
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
}

static void buffered_waits_when_full(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)), s_log("buffered"),
                            s_send(channel, k_int(3))));
    k_run_all();
    k_log("idle");
    k_log_channel_result("first", k_try_receive(channel));
    k_run_all();
    k_log_channel_result("full", k_try_send(channel, k_int(4)));
    for (int i = 0; i < 3; i++)
        k_log_channel_result("rest", k_try_receive(channel));
}

static void waiting_receiver_takes_no_room(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("receive", k_steps(s_receive(channel)));
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_log_channel_result("send", k_try_send(channel, k_int(2)));
    k_log_channel_result("send", k_try_send(channel, k_int(3)));
    k_run_all();
}

static void unlimited_never_waits(void) {
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_calls("send",
            k_steps(s_send(channel, k_int(1)), s_repeat(200, k_steps(s_send(channel, k_int(2)))),
                    s_send(channel, k_int(3))));
    k_calls("receive", k_steps(s_log_ending("first", k_steps(s_receive(channel))),
                               s_repeat(200, k_steps(s_receive(channel))), s_receive(channel)));
}

static void order_survives_growth(void) {
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_calls("turn", k_steps(s_repeat(3, k_steps(s_send(channel, k_int(0)), s_receive(channel)))));
    k_calls("send",
            k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                    s_repeat(31, k_steps(s_send(channel, k_int(3)))), s_send(channel, k_int(4))));
    k_calls("receive",
            k_steps(s_repeat(2, k_steps(s_log_ending("got", k_steps(s_receive(channel))))),
                    s_repeat(31, k_steps(s_receive(channel))), s_receive(channel)));
}

static void conflated_keeps_the_last(void) {
    k_ref channel = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                            s_send(channel, k_int(3))));
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void conflated_serves_a_waiting_receiver(void) {
    k_ref channel = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_calls("receive", k_steps(s_receive(channel)));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                            s_send(channel, k_int(3))));
    k_run_all();
    k_log_channel_result("left", k_try_receive(channel));
}

static void drops_the_oldest(void) {
    k_ref channel = k_channel(2, KCTS_DROP_OLDEST);
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                            s_send(channel, k_int(3))));
    k_log_channel_result("try", k_try_send(channel, k_int(4)));
    for (int i = 0; i < 3; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void drops_the_latest(void) {
    k_ref channel = k_channel(2, KCTS_DROP_LATEST);
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                            s_send(channel, k_int(3))));
    k_log_channel_result("try", k_try_send(channel, k_int(4)));
    for (int i = 0; i < 3; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void dropping_needs_one_place(void) {
    k_ref rendezvous = k_channel(KCTS_RENDEZVOUS, KCTS_DROP_LATEST);
    k_ref buffered = k_channel(KCTS_BUFFERED, KCTS_DROP_OLDEST);
    k_calls("send", k_steps(s_send(rendezvous, k_int(1)), s_send(rendezvous, k_int(2)),
                            s_send(buffered, k_int(1)), s_send(buffered, k_int(2))));
    for (int i = 0; i < 2; i++)
        k_log_channel_result("rendezvous", k_try_receive(rendezvous));
    for (int i = 0; i < 2; i++)
        k_log_channel_result("buffered", k_try_receive(buffered));
}

static void unlimited_drops_nothing(void) {
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_DROP_OLDEST);
    k_calls("send",
            k_steps(s_send(channel, k_int(1)), s_repeat(100, k_steps(s_send(channel, k_int(2))))));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void negative_is_refused(void) {
    k_log_outcome("channel", k_try_channel(-3, KCTS_SUSPEND));
}

static void conflated_takes_no_policy(void) {
    k_log_outcome("channel", k_try_channel(KCTS_CONFLATED, KCTS_DROP_LATEST));
}

static void default_is_sixty_four(void) {
    k_ref channel = k_channel(KCTS_BUFFERED, KCTS_SUSPEND);
    k_calls("send", k_steps(s_repeat(64, k_steps(s_send(channel, k_int(1))))));
    k_log_channel_result("full", k_try_send(channel, k_int(2)));
}

static void carries_any_value(void) {
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref error = k_error("error");
    k_ref touchy = k_touchy();
    k_calls("send", k_steps(s_send(channel, NULL), s_send(channel, error),
                            s_send(channel, k_unit()), s_send(channel, touchy)));
    k_calls("receive",
            k_steps(s_repeat(2, k_steps(s_log_ending("plain", k_steps(s_receive(channel))),
                                        s_receive_catching("catching", channel)))));
}

static void hands_over_any_value(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("plain", k_steps(s_receive(channel)));
    k_calls("second", k_steps(s_receive_catching("catching", channel)));
    k_try_send(channel, k_error("error"));
    k_run_all();
    k_try_send(channel, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"channel/capacity/rendezvous-sender-waits", "CHANNEL-1",
     "context dispatchers jobs builders channels", rendezvous_sender_waits, NULL,
     "main  idle\n"
     "main  receive  value 1\n"
     "main  send     value unit\n"},
    {"channel/capacity/rendezvous-receiver-waits", "CHANNEL-1",
     "context dispatchers jobs builders channels", rendezvous_receiver_waits, NULL,
     "main  idle\n"
     "main  send     value unit\n"
     "main  receive  value 1\n"},
    {"channel/capacity/buffered-waits-when-full", "CHANNEL-2 CHANNEL-6",
     "context dispatchers jobs builders channels", buffered_waits_when_full, NULL,
     "main  buffered\n"
     "main  idle\n"
     "main  first     value 1\n"
     "main  send      value unit\n"
     "main  full      failed\n"
     "main  rest      value 2\n"
     "main  rest      value 3\n"
     "main  rest      failed\n"},
    {"channel/capacity/waiting-receiver-takes-no-room", "CHANNEL-2",
     "context dispatchers jobs builders channels", waiting_receiver_takes_no_room, NULL,
     "main  send     value unit\n"
     "main  send     value unit\n"
     "main  send     failed\n"
     "main  receive  value 1\n"
     "or ~CHANNEL-38\n"
     "main  send     value unit\n"
     "main  send     failed\n"
     "main  send     failed\n"
     "main  receive  value 1\n"},
    {"channel/capacity/unlimited-never-waits", "CHANNEL-3 CHANNEL-6",
     "context dispatchers jobs builders channels", unlimited_never_waits, NULL,
     "main  send     value unit\n"
     "main  first    value 1\n"
     "main  receive  value 3\n"},
    {"channel/capacity/order-survives-growth", "CHANNEL-6",
     "context dispatchers jobs builders channels", order_survives_growth, NULL,
     "main  turn     value unit\n"
     "main  send     value unit\n"
     "main  got      value 1\n"
     "main  got      value 2\n"
     "main  receive  value 4\n"},
    {"channel/capacity/conflated-keeps-the-last", "CHANNEL-4",
     "context dispatchers jobs builders channels", conflated_keeps_the_last, NULL,
     "main  send     value unit\n"
     "main  receive  value 3\n"
     "main  receive  failed\n"},
    {"channel/capacity/conflated-serves-a-waiting-receiver", "CHANNEL-4",
     "context dispatchers jobs builders channels", conflated_serves_a_waiting_receiver, NULL,
     "main  send     value unit\n"
     "main  receive  value 1\n"
     "main  left     value 3\n"
     "or ~CHANNEL-38\n"
     "main  send     value unit\n"
     "main  receive  value 3\n"
     "main  left     failed\n"},
    {"channel/capacity/drops-the-oldest", "CHANNEL-7", "context dispatchers jobs builders channels",
     drops_the_oldest, NULL,
     "main  send     value unit\n"
     "main  try      value unit\n"
     "main  receive  value 3\n"
     "main  receive  value 4\n"
     "main  receive  failed\n"},
    {"channel/capacity/drops-the-latest", "CHANNEL-7", "context dispatchers jobs builders channels",
     drops_the_latest, NULL,
     "main  send     value unit\n"
     "main  try      value unit\n"
     "main  receive  value 1\n"
     "main  receive  value 2\n"
     "main  receive  failed\n"},
    {"channel/capacity/dropping-needs-one-place", "CHANNEL-5",
     "context dispatchers jobs builders channels", dropping_needs_one_place, NULL,
     "main  send        value unit\n"
     "main  rendezvous  value 1\n"
     "main  rendezvous  failed\n"
     "main  buffered    value 2\n"
     "main  buffered    failed\n"},
    {"channel/capacity/unlimited-drops-nothing", "CHANNEL-5",
     "context dispatchers jobs builders channels", unlimited_drops_nothing, NULL,
     "main  send     value unit\n"
     "main  receive  value 1\n"},
    {"channel/capacity/negative-is-refused", "CHANNEL-5", "channels", negative_is_refused, NULL,
     "main  channel  thrown IllegalArgumentException#1\n"},
    {"channel/capacity/conflated-takes-no-policy", "CHANNEL-5", "channels",
     conflated_takes_no_policy, NULL, "main  channel  thrown IllegalArgumentException#1\n"},
    {"channel/capacity/default-is-sixty-four", "CHANNEL-8",
     "context dispatchers jobs builders channels", default_is_sixty_four, NULL,
     "main  send  value unit\n"
     "main  full  failed\n"},
    {"channel/capacity/carries-any-value", "CHANNEL-6",
     "context dispatchers jobs builders equality channels", carries_any_value, NULL,
     "main  send      value unit\n"
     "main  plain     value null\n"
     "main  catching  value error\n"
     "main  plain     value unit\n"
     "main  catching  value touchy\n"
     "main  receive   value unit\n"},
    {"channel/capacity/hands-over-any-value", "CHANNEL-1",
     "context dispatchers jobs builders channels", hands_over_any_value, NULL,
     "main  plain     value error\n"
     "main  catching  value null\n"
     "main  second    value unit\n"},
};
K_CASES(cases);
