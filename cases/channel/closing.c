/* close, cancel, and the handler that they call. */
#include <case.h>

static void send_is_refused(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_try_close(channel, NULL));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void send_gets_the_cause(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
    k_log_channel_result("try", k_try_send(channel, k_int(1)));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void full_dropping_channel_refuses(void) {
    k_ref channel = k_channel(1, KCTS_DROP_OLDEST);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("send", k_steps(s_send(channel, k_int(2))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void elements_come_first(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    k_log_channel_state("closed", channel);
    k_calls("first", k_steps(s_receive(channel)));
    k_log_channel_state("drained", channel);
    k_calls("second", k_steps(s_receive(channel)));
    k_run_all();
}

static void receive_gets_the_cause(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("receive", k_steps(s_repeat(2, k_steps(s_receive_catching("catching", channel))),
                               s_receive(channel)));
    k_run_all();
}

static void wakes_each_receiver(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("a", k_steps(s_receive(channel)));
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE, k_steps(s_receive_catching("b", channel))));
    k_must(k_try_close(channel, NULL));
    k_run_all();
}

static void wakes_with_the_cause(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE, k_steps(s_receive_catching("a", channel))));
    k_calls("b", k_steps(s_receive(channel)));
    k_must(k_try_close(channel, k_error("cause")));
    k_run_all();
}

static void catching_throws_its_own_cancellation(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref receiver = k_calls("receive", k_steps(s_receive_catching("catching", channel)));
    k_cancel(receiver, NULL);
    k_run_all();
}

static void waiting_sender_goes_on(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_must(k_try_close(channel, NULL));
    k_run_all();
    k_log_channel_state("closed", channel);
    k_log_channel_result("receive", k_try_receive(channel));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void last_sender_leaves(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_must(k_try_close(channel, NULL));
    k_cancel(sender, NULL);
    k_run_all();
    k_log_channel_state("state", channel);
}

static void first_cause_counts(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_log_value("close", k_must(k_try_close(channel, k_error("first"))));
    k_log_value("close", k_must(k_try_close(channel, k_error("second"))));
    k_must(k_cancel_channel(channel, NULL));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void no_cause_counts_too(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    k_log_value("close", k_must(k_try_close(channel, k_error("late"))));
    k_must(k_cancel_channel(channel, NULL));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancel_empties(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_must(k_cancel_channel(channel, NULL));
    k_log_channel_state("state", channel);
    k_calls("receive", k_steps(s_receive(channel)));
    k_run_all();
    k_calls("send", k_steps(s_send(channel, k_int(2))));
    k_run_all();
    k_log_value("close", k_must(k_try_close(channel, NULL)));
}

static void cancel_ends_each_sender(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("a", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_calls("b", k_steps(s_send(channel, k_int(3))));
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
}

static void cancel_ends_a_receiver(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("receive", k_steps(s_receive(channel)));
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
}

static void cancel_after_close_ends_a_sender(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_must(k_try_close(channel, k_error("cause")));
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
}

static void handler_sees_the_end(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_invoke_on_close(
        channel, k_steps(s_log_value("handler", k_it), s_try_receive("receive", channel),
                         s_log_ending("again", k_steps(s_close(channel, NULL))))));
    k_log_value("close", k_must(k_try_close(channel, k_error("cause"))));
    k_must(k_cancel_channel(channel, NULL));
}

static void handler_does_not_wait_for_the_elements(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_invoke_on_close(channel, k_steps(s_log_value("handler", k_it))));
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, NULL));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void handler_gets_the_cancellation(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_invoke_on_close(
        channel, k_steps(s_log_value("handler", k_it), s_try_receive("receive", channel))));
    k_try_send(channel, k_int(1));
    k_must(k_cancel_channel(channel, k_cancellation("stop")));
}

static void handler_throws_to_the_closer(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("receive", k_steps(s_receive(channel)));
    k_must(k_invoke_on_close(channel, k_steps(s_throw("error"))));
    k_log_ending("close", k_try_close(channel, k_error("cause")));
    k_run_all();
}

static void late_handler_runs_at_once(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_must(k_try_close(channel, k_error("cause")));
    k_log_outcome("register", k_invoke_on_close(channel, k_steps(s_log_value("handler", k_it))));
    k_log_outcome("register", k_invoke_on_close(channel, k_steps(s_log_value("second", k_it))));
}

static void second_handler_is_refused(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_must(k_invoke_on_close(channel, k_steps(s_log_cause("first", k_it))));
    k_log_outcome("register", k_invoke_on_close(channel, k_steps(s_log_value("second", k_it))));
    k_must(k_cancel_channel(channel, NULL));
}

static const k_case cases[] = {
    {"channel/closing/send-is-refused", "CHANNEL-9 CHANNEL-14",
     "context dispatchers jobs builders channels", send_is_refused, NULL,
     "main  send     thrown ClosedSendChannelException#1\n"
     "main  receive  closed\n"},
    {"channel/closing/send-gets-the-cause", "CHANNEL-9 CHANNEL-14",
     "context dispatchers jobs builders channels", send_gets_the_cause, NULL,
     "main  send     thrown cause\n"
     "main  try      closed cause\n"
     "main  receive  closed cause\n"},
    {"channel/closing/full-dropping-channel-refuses", "CHANNEL-9",
     "context dispatchers jobs builders channels", full_dropping_channel_refuses, NULL,
     "main  send     thrown cause\n"
     "main  receive  value 1\n"},
    {"channel/closing/elements-come-first", "CHANNEL-16 CHANNEL-20",
     "context dispatchers jobs builders channels", elements_come_first, NULL,
     "main  closed   closed-for-send\n"
     "main  first    value 1\n"
     "main  drained  closed-for-send,closed-for-receive\n"
     "main  second   thrown ClosedReceiveChannelException#1\n"},
    {"channel/closing/receive-gets-the-cause", "CHANNEL-16 CHANNEL-17",
     "context dispatchers jobs builders channels", receive_gets_the_cause, NULL,
     "main  catching  value 1\n"
     "main  catching  closed cause\n"
     "main  receive   thrown cause\n"},
    {"channel/closing/wakes-each-receiver", "CHANNEL-16 CHANNEL-17",
     "context dispatchers jobs builders channels", wakes_each_receiver, NULL,
     "main  a  thrown ClosedReceiveChannelException#1  ~CHANNEL-35 any-order\n"
     "main  b  closed  ~CHANNEL-35 any-order\n"},
    {"channel/closing/wakes-with-the-cause", "CHANNEL-16 CHANNEL-17",
     "context dispatchers jobs builders channels", wakes_with_the_cause, NULL,
     "main  a  closed cause  ~CHANNEL-35 any-order\n"
     "main  b  thrown cause  ~CHANNEL-35 any-order\n"},
    {"channel/closing/catching-throws-its-own-cancellation", "CHANNEL-17",
     "context dispatchers jobs builders channels", catching_throws_its_own_cancellation, NULL,
     "main  receive  cancelled\n"},
    {"channel/closing/waiting-sender-goes-on", "CHANNEL-18 CHANNEL-20",
     "context dispatchers jobs builders channels", waiting_sender_goes_on, NULL,
     "main  closed   closed-for-send\n"
     "main  receive  value 1\n"
     "main  send     value unit\n"
     "main  receive  closed\n"},
    {"channel/closing/last-sender-leaves", "CHANNEL-18 CHANNEL-20",
     "context dispatchers jobs builders channels", last_sender_leaves, NULL,
     "main  send   cancelled\n"
     "main  state  closed-for-send,closed-for-receive\n"},
    {"channel/closing/first-cause-counts", "CHANNEL-19", "channels", first_cause_counts, NULL,
     "main  close    true\n"
     "main  close    false\n"
     "main  receive  closed first\n"},
    {"channel/closing/no-cause-counts-too", "CHANNEL-19 CHANNEL-21", "channels",
     no_cause_counts_too, NULL,
     "main  close    false\n"
     "main  receive  closed\n"},
    {"channel/closing/cancel-empties", "CHANNEL-21 CHANNEL-20",
     "context dispatchers jobs builders channels", cancel_empties, NULL,
     "main  state    closed-for-send,closed-for-receive\n"
     "main  receive  cancelled\n"
     "main  send     cancelled\n"
     "main  close    false\n"},
    {"channel/closing/cancel-ends-each-sender", "CHANNEL-21",
     "context dispatchers jobs builders channels", cancel_ends_each_sender, NULL,
     "main  a  cancelled  ~CHANNEL-35 any-order\n"
     "main  b  cancelled  ~CHANNEL-35 any-order\n"},
    {"channel/closing/cancel-ends-a-receiver", "CHANNEL-21",
     "context dispatchers jobs builders channels", cancel_ends_a_receiver, NULL,
     "main  receive  cancelled\n"},
    {"channel/closing/cancel-after-close-ends-a-sender", "CHANNEL-21",
     "context dispatchers jobs builders channels", cancel_after_close_ends_a_sender, NULL,
     "main  send  thrown cause  ~CHANNEL-36 or cancelled\n"},
    {"channel/closing/handler-sees-the-end", "CHANNEL-29", "channels", handler_sees_the_end, NULL,
     "main  handler  cause\n"
     "main  receive  closed cause\n"
     "main  again    value false\n"
     "main  close    true\n"},
    {"channel/closing/handler-does-not-wait-for-the-elements", "CHANNEL-29", "channels",
     handler_does_not_wait_for_the_elements, NULL,
     "main  handler  null\n"
     "main  receive  value 1\n"},
    {"channel/closing/handler-gets-the-cancellation", "CHANNEL-29", "channels",
     handler_gets_the_cancellation, NULL,
     "main  handler  stop\n"
     "main  receive  closed cancelled\n"},
    {"channel/closing/handler-throws-to-the-closer", "CHANNEL-29",
     "context dispatchers jobs builders channels", handler_throws_to_the_closer, NULL,
     "main  close    thrown error\n"
     "main  receive  thrown cause\n"},
    {"channel/closing/late-handler-runs-at-once", "CHANNEL-30", "channels",
     late_handler_runs_at_once, NULL,
     "main  handler   cause\n"
     "main  register  returned\n"
     "main  register  thrown IllegalStateException#1\n"},
    {"channel/closing/second-handler-is-refused", "CHANNEL-30", "channels",
     second_handler_is_refused, NULL,
     "main  register  thrown IllegalStateException#1\n"
     "main  first     cancelled\n"},
};
K_CASES(cases);
