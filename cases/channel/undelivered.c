/* onUndeliveredElement, on each path by which an element can be lost. */
#include <case.h>

static void not_for_a_received_element(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_calls("receive", k_steps(s_receive(channel), s_receive(channel)));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void send_to_a_closed_channel(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
}

static void send_to_a_closed_conflated_channel(void) {
    k_ref channel =
        k_channel_with(KCTS_CONFLATED, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
}

static void not_for_a_failed_try(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_log_channel_result("full", k_try_send(channel, k_int(1)));
    k_must(k_try_close(channel, k_error("cause")));
    k_log_channel_result("closed", k_try_send(channel, k_int(2)));
}

static void sender_is_cancelled(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_cancel(sender, NULL);
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void sender_was_cancelled_before(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_calls("send", k_steps(s_cancel_self(), s_send(channel, k_int(1))));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void not_for_a_sender_that_got_through(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_try_receive(channel);
    k_cancel(sender, NULL);
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void receiver_is_cancelled(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref receiver = k_calls("receive", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_cancel(receiver, NULL);
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void catching_receiver_is_cancelled(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref receiver = k_calls("receive", k_steps(s_receive_catching("catching", channel)));
    k_try_send(channel, k_int(1));
    k_cancel(receiver, NULL);
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void iterator_is_cancelled(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref iterator = k_channel_iterator(channel);
    k_ref receiver = k_calls("has-next", k_steps(s_has_next(iterator)));
    k_try_send(channel, k_int(1));
    k_cancel(receiver, NULL);
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void not_for_a_close_that_is_withheld(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref receiver = k_calls("receive", k_steps(s_receive_catching("catching", channel)));
    k_must(k_try_close(channel, NULL));
    k_cancel(receiver, NULL);
    k_run_all();
}

static void oldest_is_dropped(void) {
    k_ref channel = k_channel_with(1, KCTS_DROP_OLDEST, k_steps(s_log_value("undelivered", k_it)));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_log_channel_result("try", k_try_send(channel, k_int(3)));
}

static void latest_is_dropped(void) {
    k_ref channel = k_channel_with(1, KCTS_DROP_LATEST, k_steps(s_log_value("undelivered", k_it)));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_log_channel_result("try", k_try_send(channel, k_int(3)));
}

static void channel_is_cancelled(void) {
    k_ref channel = k_channel_with(2, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2)),
                            s_send(channel, k_int(3))));
    k_must(k_try_close(channel, k_cancellation("stop")));
    k_log("closed");
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
}

static void callback_throws_to_a_refused_sender(void) {
    k_ref channel = k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_throw("error")));
    k_must(k_try_close(channel, NULL));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
}

static void callback_throws_to_a_dropping_sender(void) {
    k_ref channel = k_channel_with(KCTS_CONFLATED, KCTS_SUSPEND, k_steps(s_throw("error")));
    k_calls("send", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_run_all();
}

static void callback_throws_to_the_canceller(void) {
    k_ref channel = k_channel_with(2, KCTS_SUSPEND,
                                   k_steps(s_log_value("undelivered", k_it), s_throw("error")));
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_log_outcome("cancel", k_cancel_channel(channel, NULL));
    k_log_channel_state("state", channel);
}

static void callback_throws_for_a_cancelled_sender(void) {
    k_ref channel = k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_throw("error")));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_cancel(sender, NULL);
    k_run_all();
}

static void callback_throws_for_a_cancelled_receiver(void) {
    k_ref channel = k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_throw("error")));
    k_ref receiver = k_calls("receive", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_cancel(receiver, NULL);
    k_run_all();
}

static void refused_sender_sees_its_cancellation(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("send", k_steps(s_cancel_self(), s_send(channel, k_int(1))));
    k_run_all();
}

static void catching_receiver_of_null_is_cancelled(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref receiver = k_calls("receive", k_steps(s_receive_catching("catching", channel)));
    k_try_send(channel, NULL);
    k_cancel(receiver, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"channel/undelivered/not-for-a-received-element", "CHANNEL-22 CHANNEL-28",
     "context dispatchers jobs builders channels", not_for_a_received_element, NULL,
     "main  receive  value 2\n"
     "main  send     value unit\n"},
    {"channel/undelivered/send-to-a-closed-channel", "CHANNEL-22",
     "context dispatchers jobs builders channels", send_to_a_closed_channel, NULL,
     "main  undelivered  1\n"
     "main  send         thrown cause\n"},
    {"channel/undelivered/send-to-a-closed-conflated-channel", "CHANNEL-22",
     "context dispatchers jobs builders channels", send_to_a_closed_conflated_channel, NULL,
     "main  undelivered  1\n"
     "main  send         thrown cause\n"},
    {"channel/undelivered/not-for-a-failed-try", "CHANNEL-14", "channels", not_for_a_failed_try,
     NULL,
     "main  full    failed\n"
     "main  closed  closed cause\n"},
    {"channel/undelivered/sender-is-cancelled", "CHANNEL-23",
     "context dispatchers jobs builders channels", sender_is_cancelled, NULL,
     "main  undelivered  1\n"
     "main  send         cancelled\n"},
    {"channel/undelivered/sender-was-cancelled-before", "CHANNEL-23",
     "context dispatchers jobs builders channels", sender_was_cancelled_before, NULL,
     "main  undelivered  1\n"
     "main  send         cancelled\n"},
    {"channel/undelivered/not-for-a-sender-that-got-through", "CHANNEL-23 CHANNEL-11",
     "context dispatchers jobs builders channels", not_for_a_sender_that_got_through, NULL,
     "main  send     cancelled\n"
     "main  receive  value 2\n"
     "or ~CHANNEL-38\n"
     "main  undelivered  2\n"
     "main  send         cancelled\n"
     "main  receive      failed\n"},
    {"channel/undelivered/receiver-is-cancelled", "CHANNEL-24",
     "context dispatchers jobs builders channels", receiver_is_cancelled, NULL,
     "main  undelivered  1\n"
     "main  receive      cancelled\n"},
    {"channel/undelivered/catching-receiver-is-cancelled", "CHANNEL-24",
     "context dispatchers jobs builders channels", catching_receiver_is_cancelled, NULL,
     "main  undelivered  1  ~CHANNEL-38 later\n"
     "main  receive      cancelled\n"},
    {"channel/undelivered/iterator-is-cancelled", "CHANNEL-24",
     "context dispatchers jobs builders channels", iterator_is_cancelled, NULL,
     "main  undelivered  1\n"
     "main  has-next     cancelled\n"},
    {"channel/undelivered/not-for-a-close-that-is-withheld", "CHANNEL-24",
     "context dispatchers jobs builders channels", not_for_a_close_that_is_withheld, NULL,
     "main  receive  cancelled\n"},
    {"channel/undelivered/oldest-is-dropped", "CHANNEL-25",
     "context dispatchers jobs builders channels", oldest_is_dropped, NULL,
     "main  undelivered  1\n"
     "main  send         value unit\n"
     "main  undelivered  2\n"
     "main  try          value unit\n"},
    {"channel/undelivered/latest-is-dropped", "CHANNEL-25",
     "context dispatchers jobs builders channels", latest_is_dropped, NULL,
     "main  undelivered  2\n"
     "main  send         value unit\n"
     "main  undelivered  3  ~CHANNEL-37 extra\n"
     "main  try          value unit\n"},
    {"channel/undelivered/channel-is-cancelled", "CHANNEL-28",
     "context dispatchers jobs builders channels", channel_is_cancelled, NULL,
     "main  closed\n"
     "main  undelivered  3  ~CHANNEL-35 any-order\n"
     "main  undelivered  2  ~CHANNEL-35 any-order\n"
     "main  undelivered  1  ~CHANNEL-35 any-order\n"
     "main  send         cancelled\n"},
    {"channel/undelivered/callback-throws-to-a-refused-sender", "CHANNEL-26 CHANNEL-27",
     "context dispatchers jobs builders channels", callback_throws_to_a_refused_sender, NULL,
     "main  send  thrown Throwable#1\n"},
    {"channel/undelivered/callback-throws-to-a-dropping-sender", "CHANNEL-26",
     "context dispatchers jobs builders channels", callback_throws_to_a_dropping_sender, NULL,
     "main  send  thrown Throwable#1\n"
     "or ~CHANNEL-39\n"
     "main  reported  Throwable#1\n"
     "main  send      value unit\n"},
    {"channel/undelivered/callback-throws-to-the-canceller", "CHANNEL-26 CHANNEL-28", "channels",
     callback_throws_to_the_canceller, NULL,
     "main  undelivered  2  ~CHANNEL-35 any-order\n"
     "main  undelivered  1  ~CHANNEL-35 any-order\n"
     "main  cancel       thrown Throwable#1\n"
     "main  state        closed-for-send,closed-for-receive\n"},
    {"channel/undelivered/callback-throws-for-a-cancelled-sender", "CHANNEL-26",
     "context dispatchers jobs builders channels", callback_throws_for_a_cancelled_sender, NULL,
     "main  reported  Throwable#1\n"
     "main  send      cancelled\n"
     "or ~CHANNEL-39\n"
     "main  send  thrown Throwable#1\n"},
    {"channel/undelivered/callback-throws-for-a-cancelled-receiver", "CHANNEL-26",
     "context dispatchers jobs builders channels", callback_throws_for_a_cancelled_receiver, NULL,
     "main  reported  Throwable#1\n"
     "main  receive   cancelled\n"
     "or ~CHANNEL-39\n"
     "main  receive  thrown Throwable#1\n"},
    {"channel/undelivered/refused-sender-sees-its-cancellation", "CHANNEL-27",
     "context dispatchers jobs builders channels", refused_sender_sees_its_cancellation, NULL,
     "main  undelivered  1\n"
     "main  send         cancelled\n"},
    {"channel/undelivered/catching-receiver-of-null-is-cancelled", "CHANNEL-24",
     "context dispatchers jobs builders channels", catching_receiver_of_null_is_cancelled, NULL,
     "main  undelivered  null\n"
     "main  receive      cancelled\n"},
};
K_CASES(cases);
