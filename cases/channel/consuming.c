/*
 * Each way of consuming a channel, in each earlier state of the channel and of its producer. The
 * channel holds 1, 2 and 3, and the consumer stops at 1. Nothing may be left, and nobody waiting.
 */
#include <case.h>

enum {
    EACH_FAILS,
    EACH_IS_CANCELLED,
    COLLECTOR_FAILS,
    COLLECTOR_IS_CANCELLED,
    FIRST,
    BEHIND_FLOW_ON,
    BEHIND_A_BUFFER
};

/* Senders wait at a channel that is awaited. Those from SENDING on are channels of `produce`. */
enum {
    OPEN,
    CLOSED,
    FAILED,
    AWAITED,
    CLOSED_AWAITED,
    SENDING,
    LINGERING,
    COMPLETED,
    STATES
};

static const char *const names[STATES] = {"open",           "closed",  "failed",    "awaited",
                                          "closed-awaited", "sending", "lingering", "completed"};

/* The parent of all who send, and how often 3 was undelivered. A buffer may have taken 2. */
static k_ref senders;
static int reported;

static k_result report(k_ref element) {
    reported += k_as_int(element) == 3;
    return k_return_unit();
}

static k_ref new_senders(void) {
    senders = k_supervisor_job(NULL);
    return k_plus(k_scope_of(senders), k_exception_handler(k_lambda(k_ignore)));
}

static k_ref plain(int state) {
    k_ref scope = new_senders();
    k_ref channel = K_GET(channels, channel_new(3, KCTS_SUSPEND, k_lambda(report)));
    reported = 0;
    for (int i = 1; i <= (state >= AWAITED ? 6 : 3); i++) {
        k_ref sends = k_function_of(K_THIS, k_steps(s_send(channel, k_int(i))));
        (void)k_launch(scope, KCTS_START_UNDISPATCHED, sends);
    }
    if (state != OPEN && state != AWAITED)
        k_must(k_try_close(channel, state == FAILED ? k_error("cause") : NULL));
    return channel;
}

static k_ref produced(int state) {
    k_ref scope = new_senders();
    const k_step *then = state == SENDING     ? s_repeat(9, k_steps(s_send(k_this, k_int(4))))
                         : state == LINGERING ? s_finally(k_steps(s_close(k_this, NULL)),
                                                          k_steps(s_join(k_job(NULL))))
                                              : s_value(k_unit());
    k_code block =
        k_steps(s_send(k_this, k_int(1)), s_send(k_this, k_int(2)), s_send(k_this, k_int(3)), then);
    k_ref channel = k_must(k_try_produce(scope, 3, block));
    k_run_all();
    return channel;
}

static const k_step *consumer_of(k_ref channel) {
    k_code fails = k_steps(s_throw("error")), is_cancelled = k_steps(s_cancel_self(), s_yield());
    switch (k_parameter()) {
    case EACH_FAILS:
        return s_consume_each(channel, fails);
    case EACH_IS_CANCELLED:
        return s_consume_each(channel, is_cancelled);
    case COLLECTOR_FAILS:
        return s_collect(k_consume_as_flow(channel), fails);
    case COLLECTOR_IS_CANCELLED:
        return s_collect(k_consume_as_flow(channel), is_cancelled);
    case FIRST:
        return s_first(k_consume_as_flow(channel), NULL);
    case BEHIND_FLOW_ON:
        return s_collect(k_flow_on(k_consume_as_flow(channel), k_queue_dispatcher("other")), fails);
    default:
        return s_collect(k_buffer(k_consume_as_flow(channel), 0, KCTS_SUSPEND), fails);
    }
}

static void stop_early(int state, k_ref channel, const k_step *consumer) {
    k_calls(names[state], k_steps(consumer));
    k_run_all();
    k_log_channel_result("left", k_try_receive(channel));
}

static void consume(int state, k_ref channel) {
    stop_early(state, channel, consumer_of(channel));
    k_complete(senders);
    k_log_job_state("senders", senders);
}

static void on_plain(void) {
    for (int state = OPEN; state < SENDING; state++) {
        consume(state, plain(state));
        k_log_int("reported", reported);
    }
}

static void on_produced(void) {
    for (int state = SENDING; state < STATES; state++)
        consume(state, produced(state));
}

static void leaves_the_rest(void) {
    for (int state = OPEN; state < STATES; state++) {
        k_ref channel = state < SENDING ? plain(state) : produced(state);
        stop_early(state, channel,
                   s_collect(k_receive_as_flow(channel), k_steps(s_throw("error"))));
        k_cancel(senders, NULL);
        k_run_all();
    }
}

#define CONSUMED(state, ending, left)                                                              \
    "main  " state "  " ending                                                                     \
    "\n"                                                                                           \
    "main  left     " left                                                                         \
    "\n"                                                                                           \
    "main  senders  completed\n"
#define REPORTED(state, ending, left) CONSUMED(state, ending, left) "main  reported  1\n"
#define SPARED(state)                                                                              \
    "main  " state                                                                                 \
    "  thrown error\n"                                                                             \
    "main  left  value 2\n"

#define PLAIN(ending)                                                                              \
    REPORTED("open", ending, "closed cancelled")                                                   \
    REPORTED("closed", ending, "closed")                                                           \
    REPORTED("failed", ending, "closed cause")                                                     \
    REPORTED("awaited", ending, "closed cancelled")                                                \
    REPORTED("closed-awaited", ending, "closed")
#define PRODUCED(ending)                                                                           \
    CONSUMED("sending", ending, "closed cancelled")                                                \
    CONSUMED("lingering", ending, "closed")                                                        \
    CONSUMED("completed", ending, "closed")

#define NEEDS "context dispatchers jobs builders channels"
#define FLOWS " flows channel-flows"

static const k_case cases[] = {
    {"channel/consuming/each-fails", "CHANNEL-34", NEEDS, on_plain, K_WITH(EACH_FAILS),
     PLAIN("thrown error")},
    {"channel/consuming/each-is-cancelled", "CHANNEL-34", NEEDS, on_plain,
     K_WITH(EACH_IS_CANCELLED), PLAIN("cancelled")},
    {"channel/consuming/collector-fails", "BUFFER-14", NEEDS FLOWS, on_plain,
     K_WITH(COLLECTOR_FAILS), PLAIN("thrown error")},
    {"channel/consuming/collector-is-cancelled", "BUFFER-14", NEEDS FLOWS, on_plain,
     K_WITH(COLLECTOR_IS_CANCELLED), PLAIN("cancelled")},
    {"channel/consuming/first", "BUFFER-14", NEEDS FLOWS, on_plain, K_WITH(FIRST),
     PLAIN("value 1")},
    {"channel/consuming/collector-fails-behind-flow-on", "BUFFER-14", NEEDS FLOWS, on_plain,
     K_WITH(BEHIND_FLOW_ON), PLAIN("thrown error")},
    {"channel/consuming/collector-fails-behind-a-buffer", "BUFFER-14", NEEDS FLOWS, on_plain,
     K_WITH(BEHIND_A_BUFFER), PLAIN("thrown error")},
    {"channel/consuming/each-fails-on-produce", "CHANNEL-34 PRODUCE-7", NEEDS " produce",
     on_produced, K_WITH(EACH_FAILS), PRODUCED("thrown error")},
    {"channel/consuming/each-is-cancelled-on-produce", "CHANNEL-34 PRODUCE-7", NEEDS " produce",
     on_produced, K_WITH(EACH_IS_CANCELLED), PRODUCED("cancelled")},
    {"channel/consuming/collector-fails-on-produce", "BUFFER-14 PRODUCE-7", NEEDS " produce" FLOWS,
     on_produced, K_WITH(COLLECTOR_FAILS), PRODUCED("thrown error")},
    {"channel/consuming/collector-is-cancelled-on-produce", "BUFFER-14 PRODUCE-7",
     NEEDS " produce" FLOWS, on_produced, K_WITH(COLLECTOR_IS_CANCELLED), PRODUCED("cancelled")},
    {"channel/consuming/first-on-produce", "BUFFER-14 PRODUCE-7", NEEDS " produce" FLOWS,
     on_produced, K_WITH(FIRST), PRODUCED("value 1")},
    {"channel/consuming/collector-fails-behind-flow-on-on-produce", "BUFFER-14 PRODUCE-7",
     NEEDS " produce" FLOWS, on_produced, K_WITH(BEHIND_FLOW_ON), PRODUCED("thrown error")},
    {"channel/consuming/collector-fails-behind-a-buffer-on-produce", "BUFFER-14 PRODUCE-7",
     NEEDS " produce" FLOWS, on_produced, K_WITH(BEHIND_A_BUFFER), PRODUCED("thrown error")},
    {"channel/consuming/receive-as-flow-leaves-the-rest", "BUFFER-13", NEEDS " produce" FLOWS,
     leaves_the_rest, NULL,
     SPARED("open") SPARED("closed") SPARED("failed") SPARED("awaited") SPARED("closed-awaited")
         SPARED("sending") SPARED("lingering") SPARED("completed")},
};
K_CASES(cases);
