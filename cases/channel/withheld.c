/*
 * Three receivers are served, and then both they and the channel are ended, all before any has run.
 * No element arrives, so each must be reported. The events are sorted.
 */
#include <case.h>

static k_result report(k_ref element) {
    k_log_value("undelivered", element);
    return k_return_unit();
}

/* The parameter says whether the channel is cancelled, or only closed. */
static void served_and_ended(void) {
    k_ref channel = K_GET(channels, channel_new(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_lambda(report)));
    k_ref receivers = k_job(NULL);
    for (int i = 0; i < 3; i++)
        k_call_in("receive", k_scope_of(receivers), k_steps(s_receive(channel)));
    k_gather_events();
    for (int i = 1; i <= 3; i++)
        k_try_send(channel, k_int(i));
    k_do(k_steps(k_parameter() ? s_cancel_channel(channel) : s_close(channel, NULL)));
    k_cancel(receivers, NULL);
    k_run_all();
    k_log_gathered();
}

#define NEEDS "context dispatchers jobs builders channels"
#define EACH_IS_REPORTED                                                                           \
    "main  receive      cancelled\n"                                                               \
    "main  receive      cancelled\n"                                                               \
    "main  receive      cancelled\n"                                                               \
    "main  undelivered  1\n"                                                                       \
    "main  undelivered  2\n"                                                                       \
    "main  undelivered  3\n"

static const k_case cases[] = {
    {"channel/withheld/reported-after-a-close", "CHANNEL-24 CHANNEL-11", NEEDS, served_and_ended,
     K_WITH(false), EACH_IS_REPORTED},
    {"channel/withheld/reported-after-a-cancel", "CHANNEL-24 CHANNEL-11", NEEDS, served_and_ended,
     K_WITH(true), EACH_IS_REPORTED},
};
K_CASES(cases);
