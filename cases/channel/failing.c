/* What a closed channel throws is a failure of the coroutine that lets it go. A cancel is none. */
#include <case.h>

static void in_a_child(const char *kind, const k_step *call) {
    const k_step *child = s_launch(NULL, KCTS_START_DEFAULT, k_steps(call));
    k_calls(kind, k_steps(s_coroutine_scope(k_steps(child, s_value(k_unit())))));
    k_run_all();
}

static void each_call(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_must(k_parameter() ? k_cancel_channel(channel, NULL) : k_try_close(channel, NULL));
    in_a_child("send", s_send(channel, k_int(1)));
    in_a_child("receive", s_receive(channel));
}

#define NEEDS "context dispatchers jobs builders channels"

static const k_case cases[] = {
    {"channel/failing/closed-one-fails-the-scope", "CHANNEL-9 CHANNEL-16 BUILDER-20", NEEDS,
     each_call, K_WITH(false),
     "main  send     thrown ClosedSendChannelException#1\n"
     "main  receive  thrown ClosedReceiveChannelException#2\n"},
    {"channel/failing/cancelled-one-only-ends-the-child", "CHANNEL-21 BUILDER-20", NEEDS, each_call,
     K_WITH(true),
     "main  send     value unit\n"
     "main  receive  value unit\n"},
};
K_CASES(cases);
