/*
 * The buffer of shareIn. A row has the replay, and then the capacity and the policy of each
 * `buffer` before it. The upstream emits 1 to 200, while the one subscriber is held in
 * onSubscription.
 */
#include "shared.h"

#include <stdio.h>

enum {
    LAST = 200,
    NO_MORE = -100
};

static int emitted;

static k_result emits_numbers(k_frame *f, k_result in) {
    while (k_is_value(in) && (emitted = f->label) < LAST)
        in = K_TRY(flows, emit(k_argument(f, 0), k_int(++f->label), f->self));
    return k_is_value(in) ? k_return_unit() : in;
}

static k_ref buffered_numbers(k_ref gate) {
    emitted = 0;
    k_ref flow = k_on_start(K_GET(flows, flow(k_function(emits_numbers, .arity = 1))),
                            k_steps(s_join(gate)));
    for (const int *buffer = k_parameters() + 1; *buffer != NO_MORE; buffer += 2)
        flow = k_buffer(flow, buffer[0], (kcts_overflow)buffer[1]);
    return flow;
}

typedef struct range {
    int first, last;
    bool has_gaps;
} range;

static k_result extends_range(k_frame *f, k_result in) {
    range *got = f->data;
    int number = k_as_int(k_argument(f, 0));
    got->has_gaps |= got->first && number != got->last + 1;
    got->first = got->first ? got->first : number;
    got->last = number;
    return in;
}

static k_result collects_range(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        K_TRY(flows, collect(k_lookup("subscribed"),
                             k_function(extends_range, .arity = 1, .data = f->data), f->self)));
    return in;
}

static k_ref subscribe(k_ref flow, range *got) {
    k_named("subscribed", flow);
    k_ref subscriber = k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
                                k_scope_block(collects_range, .data = got));
    k_run_all();
    return subscriber;
}

static void log_range(const char *kind, const range *got) {
    char text[32];
    snprintf(text, sizeof text, "%d..%d", got->first, got->last);
    k_log_name(kind, got->has_gaps ? "gaps" : got->first ? text : "nothing");
}

/* Only an eager upstream is made to wait for the subscriber. */
static void measure(int policy, bool leaves) {
    k_ref job = k_job(NULL), gate = k_job(NULL), hold = k_job(NULL);
    range *first = k_allocate(sizeof *first), *late = k_allocate(sizeof *late);
    k_ref started = sharing_begin_policy(policy);
    if (policy != EAGERLY)
        sharing_cancel(gate);
    k_ref shared = k_share_in(buffered_numbers(gate), k_scope_of(job), started, k_parameter());
    k_ref subscriber = subscribe(k_on_subscription(shared, k_steps(s_join(hold))), first);
    sharing_cancel(gate);
    k_log_int("ahead", emitted);
    sharing_cancel(leaves ? subscriber : hold);
    log_range("got", first);
    k_log_int("emitted", emitted);
    sharing_cancel(subscribe(shared, late));
    log_range("replayed", late);
    sharing_cancel(subscriber);
    sharing_cancel(hold);
    sharing_cancel(job);
}

static void subscriber_catches_up(void) {
    for (int policy = EAGERLY; policy <= WHILE_SUBSCRIBED; policy++)
        measure(policy, false);
}

static void subscriber_leaves(void) {
    measure(EAGERLY, true);
    measure(LAZILY, true);
}

#define MEASURE(ahead, got, replayed)                                                              \
    "main  ahead     " ahead                                                                       \
    "\n"                                                                                           \
    "main  got       " got                                                                         \
    "\n"                                                                                           \
    "main  emitted   200\n"                                                                        \
    "main  replayed  " replayed "\n"
#define WAITS_AT(ahead, replayed) WITH_EACH_POLICY(MEASURE(ahead, "1..200", replayed))
#define KEEPS(got, replayed) WITH_EACH_POLICY(MEASURE("200", got, replayed))
#define IS_FREED_AT(ahead, replayed)                                                               \
    STARTED("Eagerly")                                                                             \
    MEASURE(ahead, "nothing", replayed) STARTED("Lazily") MEASURE(ahead, "nothing", replayed)

#define PLAIN "context dispatchers jobs builders flows shared-flows sharing"
#define BUFFERED PLAIN " channel-flows"

static const k_case cases[] = {
    {"sharing/sizes/default-without-a-replay", "SHARING-7 SHARING-2", PLAIN, subscriber_catches_up,
     K_WITH(0, NO_MORE), WAITS_AT("64", "nothing")},
    {"sharing/sizes/default-holds-the-replay", "SHARING-7", PLAIN, subscriber_catches_up,
     K_WITH(63, NO_MORE), WAITS_AT("64", "138..200")},
    {"sharing/sizes/replay-of-the-default-size", "SHARING-7", PLAIN, subscriber_catches_up,
     K_WITH(64, NO_MORE), WAITS_AT("64", "137..200")},
    {"sharing/sizes/replay-above-the-default", "SHARING-7", PLAIN, subscriber_catches_up,
     K_WITH(65, NO_MORE), WAITS_AT("65", "136..200")},
    {"sharing/sizes/largest-replay", "SHARING-7", PLAIN, subscriber_catches_up,
     K_WITH(INT32_MAX, NO_MORE), WAITS_AT("200", "1..200")},
    {"sharing/sizes/no-buffer", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(0, 0, KCTS_SUSPEND, NO_MORE), WAITS_AT("0", "nothing")},
    {"sharing/sizes/no-buffer-beside-the-replay", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(2, 0, KCTS_SUSPEND, NO_MORE), WAITS_AT("2", "199..200")},
    {"sharing/sizes/buffer-adds-to-the-replay", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(2, 3, KCTS_SUSPEND, NO_MORE), WAITS_AT("5", "199..200")},
    {"sharing/sizes/buffer-and-replay-above-the-default", "SHARING-8", BUFFERED,
     subscriber_catches_up, K_WITH(70, 80, KCTS_SUSPEND, NO_MORE), WAITS_AT("150", "131..200")},
    {"sharing/sizes/two-buffers-add-up", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(0, 1, KCTS_SUSPEND, 2, KCTS_SUSPEND, NO_MORE), WAITS_AT("3", "nothing")},
    {"sharing/sizes/buffer-of-the-default-size", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(0, KCTS_BUFFERED, KCTS_SUSPEND, NO_MORE), WAITS_AT("64", "nothing")},
    {"sharing/sizes/unlimited-buffer", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(1, KCTS_UNLIMITED, KCTS_SUSPEND, NO_MORE), WAITS_AT("200", "200..200")},
    {"sharing/sizes/conflated-without-a-replay", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(0, KCTS_CONFLATED, KCTS_SUSPEND, NO_MORE), KEEPS("200..200", "nothing")},
    {"sharing/sizes/conflated-with-a-replay", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(2, KCTS_CONFLATED, KCTS_SUSPEND, NO_MORE), KEEPS("199..200", "199..200")},
    {"sharing/sizes/buffer-drops-the-oldest", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(1, 2, KCTS_DROP_OLDEST, NO_MORE), KEEPS("198..200", "200..200")},
    {"sharing/sizes/buffer-drops-the-latest", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(1, 2, KCTS_DROP_LATEST, NO_MORE), KEEPS("1..3", "3..3")},
    {"sharing/sizes/least-buffer-drops-the-latest", "SHARING-8", BUFFERED, subscriber_catches_up,
     K_WITH(0, 0, KCTS_DROP_LATEST, NO_MORE), KEEPS("1..1", "nothing")},
    {"sharing/sizes/only-the-replay-is-kept-for-nobody", "SHARING-1 SHARING-2", PLAIN,
     subscriber_leaves, K_WITH(2, NO_MORE), IS_FREED_AT("64", "199..200")},
    {"sharing/sizes/no-buffer-waits-for-nobody", "SHARING-8", BUFFERED, subscriber_leaves,
     K_WITH(0, 0, KCTS_SUSPEND, NO_MORE), IS_FREED_AT("0", "nothing")},
};
K_CASES(cases);
