/*
 * An unconfined waiter goes on inside the call that ends its wait, and at once uses the channel.
 * Others wait on both sides of it, and that call may not have come to them. The events are sorted.
 */
#include <case.h>

enum {
    CLOSE,
    CANCEL
};

static k_ref channel;

static k_result waits_and_looks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(f->n ? K_TRY(channels, send(channel, k_int(f->n), f->self))
                        : K_TRY(channels, receive(channel, f->self)));
    k_log_ending("wait", in);
    k_log_channel_state("state", channel);
    k_log_channel_result("try-send", k_try_send(channel, k_int(9)));
    k_log_channel_result("try-receive", k_try_receive(channel));
    k_log_result("close-again", k_try_close(channel, NULL));
    return k_return_unit();
}

/* The waiters send the element, or receive if that is 0. */
static void end_among_waiters(int element, int ending) {
    k_code other = k_steps(element ? s_send(channel, k_int(element)) : s_receive(channel));
    k_call_in("other", k_unconfined(), other);
    k_launch(k_unconfined(), KCTS_START_UNDISPATCHED, k_scope_block(waits_and_looks, .n = element));
    k_call_in("other", k_unconfined(), other);
    k_gather_events();
    k_must(ending == CANCEL ? k_cancel_channel(channel, NULL)
                            : k_try_close(channel, k_error("error")));
    k_log_gathered();
}

static void among_receivers(void) {
    channel = k_channel(k_parameters()[0], KCTS_SUSPEND);
    end_among_waiters(0, k_parameters()[1]);
}

/* The second parameter says whether the channel has an onUndeliveredElement. */
static void among_senders(void) {
    const int capacity = k_parameters()[0];
    channel = K_GET(channels, channel_new(capacity, KCTS_SUSPEND,
                                          k_parameters()[1] ? k_lambda(k_ignore) : NULL));
    for (int i = 0; i < capacity; i++)
        k_try_send(channel, k_int(1));
    end_among_waiters(2, CANCEL);
}

static void receiver_inside_a_send(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("first", k_unconfined(),
              k_steps(s_receive_catching("got", channel), s_try_receive("try-receive", channel),
                      s_try_send("try-send", channel, k_int(2))));
    k_call_in("second", k_unconfined(), k_steps(s_receive(channel)));
    k_gather_events();
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_log_gathered();
}

static void sender_inside_a_receive(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("first", k_unconfined(),
              k_steps(s_send(channel, k_int(1)), s_try_send("try-send", channel, k_int(9)),
                      s_try_receive("try-receive", channel)));
    k_call_in("second", k_unconfined(), k_steps(s_send(channel, k_int(2))));
    k_gather_events();
    k_log_channel_result("receive", k_try_receive(channel));
    k_log_gathered();
}

static const char all_is_closed[] =
    "main  close-again  value false\n"
    "main  other        thrown error\n"
    "main  other        thrown error\n"
    "main  state        closed-for-send,closed-for-receive\n"
    "main  try-receive  closed error\n"
    "main  try-send     closed error\n"
    "main  wait         thrown error\n";

static const char all_is_cancelled[] =
    "main  close-again  value false\n"
    "main  other        cancelled\n"
    "main  other        cancelled\n"
    "main  state        closed-for-send,closed-for-receive\n"
    "main  try-receive  closed cancelled\n"
    "main  try-send     closed cancelled\n"
    "main  wait         cancelled\n";

#define NEEDS "dispatchers builders channels"
#define CLOSING "CHANNEL-9 CHANNEL-16 CHANNEL-19 CHANNEL-20"
#define CANCELLING "CHANNEL-21 CHANNEL-19 CHANNEL-20"

static const k_case cases[] = {
    {"channel/reentry/receiver-inside-a-close", CLOSING, NEEDS, among_receivers, K_WITH(0, CLOSE),
     all_is_closed},
    {"channel/reentry/receiver-inside-a-close-of-a-buffer", CLOSING, NEEDS, among_receivers,
     K_WITH(1, CLOSE), all_is_closed},
    {"channel/reentry/receiver-inside-a-cancel", CANCELLING, NEEDS, among_receivers,
     K_WITH(0, CANCEL), all_is_cancelled},
    {"channel/reentry/sender-inside-a-cancel", CANCELLING, NEEDS, among_senders, K_WITH(0, false),
     all_is_cancelled},
    {"channel/reentry/sender-inside-a-cancel-of-a-buffer", CANCELLING, NEEDS, among_senders,
     K_WITH(2, false), all_is_cancelled},
    {"channel/reentry/sender-inside-a-cancel-that-reports", CANCELLING, NEEDS, among_senders,
     K_WITH(2, true), all_is_cancelled},
    {"channel/reentry/receiver-inside-a-send", "CHANNEL-1 CHANNEL-13", NEEDS,
     receiver_inside_a_send, NULL,
     "main  first        value unit\n"
     "main  got          value 1\n"
     "main  second       value 2\n"
     "main  send         value unit\n"
     "main  try-receive  failed\n"
     "main  try-send     value unit\n"},
    {"channel/reentry/sender-inside-a-receive", "CHANNEL-1 CHANNEL-13", NEEDS,
     sender_inside_a_receive, NULL,
     "main  first        value unit\n"
     "main  receive      value 1\n"
     "main  second       value unit\n"
     "main  try-receive  value 2\n"
     "main  try-send     failed\n"},
};
K_CASES(cases);
