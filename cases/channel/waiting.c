/* Coroutines that wait on a channel: their order, and their cancellation. */
#include <case.h>

static void senders_in_order(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("a", k_steps(s_send(channel, k_int(1))));
    k_calls("b", k_steps(s_send(channel, k_int(2))));
    k_calls("c", k_steps(s_send(channel, k_int(3))));
    for (int i = 0; i < 3; i++) {
        k_log_channel_result("receive", k_try_receive(channel));
        k_run_all();
    }
}

static void receivers_in_order(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("a", k_steps(s_receive(channel)));
    k_calls("b", k_steps(s_receive(channel)));
    k_calls("c", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_try_send(channel, k_int(2));
    k_run_all();
    k_try_send(channel, k_int(3));
    k_run_all();
}

static void late_receiver_cannot_steal(void) {
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_calls("early", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_log_channel_result("late", k_try_receive(channel));
    k_run_all();
}

static void late_sender_cannot_overtake(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("early", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_try_receive(channel);
    k_log_channel_result("late", k_try_send(channel, k_int(3)));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancelled_sender_leaves(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("a", k_steps(s_send(channel, k_int(1))));
    k_ref second = k_calls("b", k_steps(s_send(channel, k_int(2))));
    k_calls("c", k_steps(s_send(channel, k_int(3))));
    k_cancel(second, NULL);
    k_run_all();
    for (int i = 0; i < 3; i++) {
        k_log_channel_result("receive", k_try_receive(channel));
        k_run_all();
    }
}

static void cancelled_sender_frees_no_room(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref first = k_calls("a", k_steps(s_send(channel, k_int(1)), s_send(channel, k_int(2))));
    k_cancel(first, NULL);
    k_run_all();
    k_log_channel_result("full", k_try_send(channel, k_int(3)));
    k_log_channel_result("receive", k_try_receive(channel));
    k_log_channel_result("room", k_try_send(channel, k_int(4)));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancelled_receiver_leaves(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref first = k_calls("a", k_steps(s_receive(channel)));
    k_calls("b", k_steps(s_receive(channel)));
    k_cancel(first, NULL);
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(2)));
}

static void sender_is_cancelled_promptly(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_log_channel_result("receive", k_try_receive(channel));
    k_cancel(sender, NULL);
    k_run_all();
}

static void receiver_is_cancelled_promptly(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref receiver = k_calls("receive", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_cancel(receiver, NULL);
    k_run_all();
}

static void ready_calls_ignore_the_job(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("caller",
            k_steps(s_cancel_self(), s_log_ending("send", k_steps(s_send(channel, k_int(1)))),
                    s_receive(channel)));
    k_run_all();
}

static void cancelled_caller_does_not_wait(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("caller",
            k_steps(s_cancel_self(), s_log_ending("send", k_steps(s_send(channel, k_int(1)))),
                    s_receive(channel)));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
    k_log_channel_result("try", k_try_send(channel, k_int(2)));
}

static void tries_do_not_wait(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void empty_counts_waiting_senders(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_log_channel_state("new", channel);
    k_ref sender = k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_log_channel_state("sender", channel);
    k_cancel(sender, NULL);
    k_run_all();
    k_log_channel_state("left", channel);
    k_ref receiver = k_calls("receive", k_steps(s_receive(channel)));
    k_log_channel_state("receiver", channel);
    k_cancel(receiver, NULL);
    k_run_all();
}

static void unconfined_receiver_may_send(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref reply = k_channel(1, KCTS_SUSPEND);
    k_call_in("echo", k_unconfined(),
              k_steps(s_log_ending("got", k_steps(s_receive(channel))),
                      s_try_send("again", channel, k_int(2)), s_send(reply, k_int(3))));
    k_try_send(channel, k_int(1));
    k_log_channel_result("reply", k_try_receive(reply));
}

static const k_case cases[] = {
    {"channel/waiting/senders-in-order", "CHANNEL-13", "context dispatchers jobs builders channels",
     senders_in_order, NULL,
     "main  receive  value 1\n"
     "main  a        value unit\n"
     "main  receive  value 2\n"
     "main  b        value unit\n"
     "main  receive  value 3\n"
     "main  c        value unit\n"},
    {"channel/waiting/receivers-in-order", "CHANNEL-13",
     "context dispatchers jobs builders channels", receivers_in_order, NULL,
     "main  a  value 1\n"
     "main  b  value 2\n"
     "main  c  value 3\n"},
    {"channel/waiting/late-receiver-cannot-steal", "CHANNEL-13",
     "context dispatchers jobs builders channels", late_receiver_cannot_steal, NULL,
     "main  late   failed\n"
     "main  early  value 1\n"},
    {"channel/waiting/late-sender-cannot-overtake", "CHANNEL-13",
     "context dispatchers jobs builders channels", late_sender_cannot_overtake, NULL,
     "main  late     failed\n"
     "main  early    value unit\n"
     "main  receive  value 2\n"},
    {"channel/waiting/cancelled-sender-leaves", "CHANNEL-10",
     "context dispatchers jobs builders channels", cancelled_sender_leaves, NULL,
     "main  b        cancelled\n"
     "main  receive  value 1\n"
     "main  a        value unit\n"
     "main  receive  value 3\n"
     "main  c        value unit\n"
     "main  receive  failed\n"},
    {"channel/waiting/cancelled-sender-frees-no-room", "CHANNEL-10",
     "context dispatchers jobs builders channels", cancelled_sender_frees_no_room, NULL,
     "main  a        cancelled\n"
     "main  full     failed\n"
     "main  receive  value 1\n"
     "main  room     value unit\n"
     "main  receive  value 4\n"},
    {"channel/waiting/cancelled-receiver-leaves", "CHANNEL-10",
     "context dispatchers jobs builders channels", cancelled_receiver_leaves, NULL,
     "main  a     cancelled\n"
     "main  send  value unit\n"
     "main  b     value 1\n"
     "main  send  failed\n"},
    {"channel/waiting/sender-is-cancelled-promptly", "CHANNEL-11",
     "context dispatchers jobs builders channels", sender_is_cancelled_promptly, NULL,
     "main  receive  value 1\n"
     "main  send     cancelled\n"},
    {"channel/waiting/receiver-is-cancelled-promptly", "CHANNEL-11",
     "context dispatchers jobs builders channels", receiver_is_cancelled_promptly, NULL,
     "main  receive  cancelled\n"},
    {"channel/waiting/ready-calls-ignore-the-job", "CHANNEL-12",
     "context dispatchers jobs builders channels", ready_calls_ignore_the_job, NULL,
     "main  send    value unit\n"
     "main  caller  value 1\n"},
    {"channel/waiting/cancelled-caller-does-not-wait", "CHANNEL-12",
     "context dispatchers jobs builders channels", cancelled_caller_does_not_wait, NULL,
     "main  send     cancelled\n"
     "main  caller   cancelled\n"
     "main  receive  failed\n"
     "main  try      failed\n"},
    {"channel/waiting/tries-do-not-wait", "CHANNEL-14", "channels", tries_do_not_wait, NULL,
     "main  send     failed\n"
     "main  receive  failed\n"},
    {"channel/waiting/empty-counts-waiting-senders", "CHANNEL-15",
     "context dispatchers jobs builders channels", empty_counts_waiting_senders, NULL,
     "main  new       empty\n"
     "main  sender    has-elements\n"
     "main  send      cancelled\n"
     "main  left      empty\n"
     "main  receiver  empty\n"
     "main  receive   cancelled\n"},
    {"channel/waiting/unconfined-receiver-may-send", "CHANNEL-1", "dispatchers builders channels",
     unconfined_receiver_may_send, NULL,
     "main  got    value 1\n"
     "main  again  failed\n"
     "main  echo   value unit\n"
     "main  reply  value 3\n"},
};
K_CASES(cases);
