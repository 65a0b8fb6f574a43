/* receiveAsFlow and consumeAsFlow keep their rules whatever is fused with them. */
#include "shared.h"

enum {
    PLAIN = 1,
    ELEMENT,
    DISPATCHER,
    RENDEZVOUS,
    BUFFERED,
    CONFLATED,
    TWICE
};

static k_ref fused(k_ref flow) {
    switch (k_parameter()) {
    case PLAIN:
        return flow;
    case ELEMENT:
        return k_flow_on(flow, k_element("extra", k_key()));
    case DISPATCHER:
        return elsewhere(flow);
    case RENDEZVOUS:
        return buffered(flow, KCTS_RENDEZVOUS);
    case BUFFERED:
        return buffered(flow, KCTS_BUFFERED);
    case CONFLATED:
        return k_conflate(flow);
    default:
        return buffered(elsewhere(flow), 2);
    }
}

static k_ref collect(const char *kind, k_ref flow, k_code action) {
    k_ref collector = k_calls(kind, k_steps(s_collect(flow, action)));
    k_run_all();
    return collector;
}

static void end_in_each_way(bool consumes) {
    k_ref channels[4], flows[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = k_channel(1, KCTS_SUSPEND);
        flows[i] =
            fused(consumes ? k_consume_as_flow(channels[i]) : k_receive_as_flow(channels[i]));
    }
    k_code nothing = k_steps(s_value(k_unit()));
    k_try_send(channels[0], k_int(1));
    collect("stops", k_take(flows[0], 1), nothing);
    k_try_send(channels[1], k_int(1));
    collect("fails", flows[1], k_steps(s_throw("error")));
    k_cancel(collect("waits", flows[2], nothing), NULL);
    k_run_all();
    for (int i = 0; i < 3; i++)
        k_log_channel_result("send", k_try_send(channels[i], k_int(2)));
    k_must(k_try_close(channels[3], k_error("cause")));
    collect("closed", flows[3], nothing);
}

/* produceIn may throw, or give a channel that has failed. */
static void produce(k_ref flow) {
    k_result channel = k_try_produce_in(flow, k_scope_of(NULL));
    if (k_is_thrown(channel))
        k_log_ending("produce", channel);
    else
        collect("produce", k_receive_as_flow(channel.handle), k_steps(s_value(k_unit())));
}

static void use_again(bool consumes) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_must(k_try_close(channel, NULL));
    k_code nothing = k_steps(s_value(k_unit()));
    for (int collects_first = 0; collects_first < 2; collects_first++) {
        k_ref flow = fused(consumes ? k_consume_as_flow(channel) : k_receive_as_flow(channel));
        if (collects_first)
            collect("collect", flow, nothing);
        produce(flow);
        collect("collect", flow, nothing);
    }
}

static void play(void) {
    for (int consumes = 0; consumes < 2; consumes++) {
        k_log(consumes ? "consume-as-flow" : "receive-as-flow");
        end_in_each_way(consumes);
        use_again(consumes);
    }
}

#define ENDS(send)                                                                                 \
    "main  stops   value unit\n"                                                                   \
    "main  fails   thrown error\n"                                                                 \
    "main  waits   cancelled\n" send send send "main  closed  thrown cause\n"

static const char expected[] =
    "main  receive-as-flow\n" ENDS("main  send  value unit\n")
    "main  produce  value unit\n"
    "main  collect  value unit\n"
    "main  collect  value unit\n"
    "main  produce  value unit\n"
    "main  collect  value unit\n"
    "main  consume-as-flow\n" ENDS("main  send  closed cancelled\n")
    "main  produce  value unit\n"
    "main  collect  thrown IllegalStateException#1\n"
    "main  collect  value unit\n"
    "main  produce  thrown IllegalStateException#2\n"
    "main  collect  thrown IllegalStateException#3\n";

#define NEEDS "context dispatchers jobs builders channels flows channel-flows"

static const k_case cases[] = {
    {"buffer/fused-receivers/plain", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play, K_WITH(PLAIN),
     expected},
    {"buffer/fused-receivers/on-an-element", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play,
     K_WITH(ELEMENT), expected},
    {"buffer/fused-receivers/on-a-dispatcher", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play,
     K_WITH(DISPATCHER), expected},
    {"buffer/fused-receivers/rendezvous", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play,
     K_WITH(RENDEZVOUS), expected},
    {"buffer/fused-receivers/buffered", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play,
     K_WITH(BUFFERED), expected},
    {"buffer/fused-receivers/conflated", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play,
     K_WITH(CONFLATED), expected},
    {"buffer/fused-receivers/twice", "BUFFER-13 BUFFER-14 BUFFER-22", NEEDS, play, K_WITH(TWICE),
     expected},
};
K_CASES(cases);
