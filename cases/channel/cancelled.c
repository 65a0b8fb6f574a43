/* A CancellationException is a cause like any other: no consumer takes it for a normal end. */
#include <case.h>

enum {
    CANCEL,
    CLOSE
};

typedef const k_step *consumer(k_ref channel);

static void stop(k_ref channel) {
    k_ref cause = k_exception(KCTS_CANCELLATION, "stop", NULL);
    k_must(k_parameter() == CANCEL ? k_cancel_channel(channel, cause)
                                   : k_try_close(channel, cause));
}

/* The channel ends before the first consumer comes, and while the second waits. */
static void try_consumer(const char *kind, consumer *consume) {
    for (int waits = 0; waits < 2; waits++) {
        k_ref channel = k_channel(1, KCTS_SUSPEND);
        if (!waits)
            stop(channel);
        k_calls(kind, k_steps(consume(channel)));
        k_run_all();
        if (waits)
            stop(channel);
        k_run_all();
    }
}

static k_code logs(void) {
    return k_steps(s_log_value("got", k_it));
}

static const k_step *iterate(k_ref channel) {
    return s_has_next(k_channel_iterator(channel));
}

static const k_step *consume_each(k_ref channel) {
    return s_consume_each(channel, logs());
}

static const k_step *on_receive(k_ref channel) {
    return s_select(k_steps(s_on_receive(channel, logs())));
}

static void receivers(void) {
    try_consumer("receive", s_receive);
    try_consumer("iterator", iterate);
    try_consumer("consume", consume_each);
    try_consumer("select", on_receive);
}

static k_ref (*as_flow)(k_ref channel);

static k_ref receive_as_flow(k_ref channel) {
    return k_receive_as_flow(channel);
}

static k_ref consume_as_flow(k_ref channel) {
    return k_consume_as_flow(channel);
}

static const k_step *collect(k_ref channel) {
    return s_collect(as_flow(channel), logs());
}

static const k_step *first(k_ref channel) {
    return s_first(as_flow(channel), NULL);
}

static const k_step *take(k_ref channel) {
    return s_collect(k_take(as_flow(channel), 1), logs());
}

static const k_step *buffer(k_ref channel) {
    return s_collect(k_buffer(as_flow(channel), 1, KCTS_SUSPEND), logs());
}

static const k_step *flow_on(k_ref channel) {
    return s_collect(k_flow_on(as_flow(channel), k_queue_dispatcher("other")), logs());
}

static void collectors(void) {
    for (int consumes = 0; consumes < 2; consumes++) {
        as_flow = consumes ? consume_as_flow : receive_as_flow;
        try_consumer("collect", collect);
        try_consumer("first", first);
        try_consumer("take", take);
        try_consumer("buffer", buffer);
        try_consumer("flow-on", flow_on);
    }
}

static void builders(void) {
    k_ref cause = k_exception(KCTS_CANCELLATION, "stop", NULL);
    k_code closes = k_steps(s_close(k_this, cause));
    k_calls("channel-flow", k_steps(s_collect(k_channel_flow(closes), logs())));
    k_run_all();
    k_calls("callback-flow", k_steps(s_collect(k_callback_flow(closes), logs())));
    k_run_all();
}

#define BOTH(kind) "main  " kind "  cancelled\nmain  " kind "  cancelled\n"
#define RECEIVERS BOTH("receive") BOTH("iterator") BOTH("consume") BOTH("select")
#define COLLECTORS BOTH("collect") BOTH("first") BOTH("take") BOTH("buffer") BOTH("flow-on")

static const k_case cases[] = {
    {"channel/cancelled/receivers-throw-after-cancel", "CHANNEL-21 CHANNEL-31 CHANNEL-34",
     "context dispatchers jobs builders channels select", receivers, K_WITH(CANCEL), RECEIVERS},
    {"channel/cancelled/receivers-throw-after-such-a-close", "CHANNEL-16 CHANNEL-31 CHANNEL-34",
     "context dispatchers jobs builders channels select", receivers, K_WITH(CLOSE), RECEIVERS},
    {"channel/cancelled/collectors-throw-after-cancel", "BUFFER-13 BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows", collectors, K_WITH(CANCEL),
     COLLECTORS COLLECTORS},
    {"channel/cancelled/collectors-throw-after-such-a-close", "BUFFER-13 BUFFER-14",
     "context dispatchers jobs builders channels flows channel-flows", collectors, K_WITH(CLOSE),
     COLLECTORS COLLECTORS},
    {"channel/cancelled/builders-throw-after-such-a-close", "BUFFER-2",
     "context dispatchers jobs builders channels flows channel-flows", builders, NULL,
     "main  channel-flow   cancelled\n"
     "main  callback-flow  cancelled\n"},
};
K_CASES(cases);
