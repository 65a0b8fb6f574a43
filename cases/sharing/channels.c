/* What shareIn and stateIn leave of the channel that their upstream reads. */
#include "shared.h"

/* The sharing is stopped with its scope, or by the subscriber that leaves. */
static void stop_sharing(sharing_way way, bool consumes, bool has_a_buffer) {
    k_ref job = k_job(NULL), channel = k_channel(1, KCTS_SUSPEND);
    k_ref up = consumes ? k_consume_as_flow(channel) : k_receive_as_flow(channel);
    k_ref hot =
        sharing_share(way, has_a_buffer ? k_buffer(up, 2, KCTS_SUSPEND) : up, k_scope_of(job));
    sharing_cancel(sharing_subscribe(hot));
    if (k_parameter() != WHILE_SUBSCRIBED)
        sharing_cancel(job);
    k_try_send(channel, k_int(1));
    k_run_all();
    k_log_channel_result(consumes ? "consumed" : "received", k_try_receive(channel));
    sharing_cancel(job);
}

static void stop_each(sharing_way way) {
    for (int i = 0; i < 4; i++)
        stop_sharing(way, i >= 2, i % 2);
}

static void stop_in_each_way(void) {
    sharing_in_each_way(stop_each);
}

#define LEFT                                                                                       \
    IN_BOTH_FORMS(                                                                                 \
        "main  received  value 1\n"                                                                \
        "main  received  value 1\n"                                                                \
        "main  consumed  closed cancelled\n"                                                       \
        "main  consumed  closed cancelled\n")

static void restart(sharing_way way) {
    k_ref job = k_job(NULL);
    k_ref hot = sharing_share(way, k_consume_as_flow(k_channel(1, KCTS_SUSPEND)), k_scope_of(job));
    sharing_cancel(sharing_subscribe(hot));
    k_log("again");
    sharing_cancel(sharing_subscribe(hot));
    sharing_cancel(job);
}

static void restart_in_each_way(void) {
    sharing_in_each_way(restart);
}

#define NEEDS "context dispatchers jobs channels flows channel-flows sharing"

static const k_case cases[] = {
    {"sharing/channels/stopped-with-the-scope", "SHARING-12 BUFFER-13 BUFFER-14", NEEDS,
     stop_in_each_way, K_WITH(EAGERLY, LAZILY), STARTED("Eagerly") LEFT STARTED("Lazily") LEFT},
    {"sharing/channels/stopped-by-the-last-subscriber", "SHARING-3 BUFFER-13 BUFFER-14", NEEDS,
     stop_in_each_way, K_WITH(WHILE_SUBSCRIBED), STARTED("WhileSubscribed") LEFT},
    {"sharing/channels/consumed-one-cannot-restart", "SHARING-3 SHARING-6 BUFFER-14", NEEDS,
     restart_in_each_way, K_WITH(WHILE_SUBSCRIBED),
     "main  started   WhileSubscribed\n"
     "main  form      shareIn\n"
     "main  again\n"
     "main  reported  IllegalStateException#1\n"
     "main  form      stateIn\n"
     "main  again\n"
     "main  reported  IllegalStateException#2\n"},
};
K_CASES(cases);
