/* Each documented buffer, beside the neighbours that must leave its size as it is. */
#include "shared.h"

static k_ref with_element(k_ref flow) {
    return k_flow_on(flow, k_element("extra", k_key()));
}

static k_ref with_default_buffer(k_ref flow) {
    return buffered(flow, KCTS_BUFFERED);
}

static k_ref on_another_dispatcher(k_ref flow) {
    return elsewhere(flow);
}

static k_ref via_two_at_once(k_ref flow) {
    return via_flat_map_merge(flow, 2);
}

static void beside_each_neighbour(const char *kind, k_ref (*producer)(k_ref flow)) {
    k_ref own = k_queue_dispatcher("same"), scope = k_plus(k_scope_of(NULL), own);
    measure_in(kind, scope, with_element(producer(measured_source())));
    measure_in(kind, scope, k_flow_on(producer(measured_source()), own));
    measure_in(kind, scope, with_default_buffer(producer(measured_source())));
    measure_in(kind, scope, producer(with_element(measured_source())));
}
#define DEFAULT(kind) "main  " kind "  holds 64\n"
#define KEEPS_THE_DEFAULT(kind) DEFAULT(kind) DEFAULT(kind) DEFAULT(kind) DEFAULT(kind)

static void builders_keep_the_default(void) {
    beside_each_neighbour("buffer", with_default_buffer);
    beside_each_neighbour("flow-on", on_another_dispatcher);
    beside_each_neighbour("channel-flow", via_channel_flow);
    beside_each_neighbour("callback-flow", via_callback_flow);
}

static void merging_keeps_the_default(void) {
    beside_each_neighbour("flat-map-merge", via_two_at_once);
    beside_each_neighbour("transform-latest", via_transform_latest);
}

static k_ref same; /* the dispatcher of the sharing, and of its subscriber */

static void measure_hot(const char *kind, k_ref flow, bool is_state) {
    k_ref job = k_job(NULL), scope = k_plus(k_scope_of(job), same);
    measure_in(kind, scope,
               is_state ? k_state_in(flow, scope, k_lazily(), k_int(0))
                        : k_share_in(flow, scope, k_lazily(), k_parameter()));
    k_cancel(job, NULL);
    k_run_all();
}

static void share_after_each_neighbour(bool is_state) {
    same = k_queue_dispatcher("same");
    measure_hot("element", with_element(measured_source()), is_state);
    measure_hot("same", k_flow_on(measured_source(), same), is_state);
    measure_hot("other", elsewhere(measured_source()), is_state);
    measure_hot("default", with_default_buffer(elsewhere(measured_source())), is_state);
    measure_hot("size-first", with_element(buffered(measured_source(), 2)), is_state);
    measure_hot("size-last", buffered(elsewhere(measured_source()), 2), is_state);
    measure_hot("conflate", elsewhere(k_conflate(measured_source())), is_state);
}

static void share_in(void) {
    share_after_each_neighbour(false);
}

static void state_in(void) {
    share_after_each_neighbour(true);
}

/* One more value has left the channel, and waits at the door of the shared flow. */
static void share_in_after_a_channel(void) {
    same = k_queue_dispatcher("same");
    measure_hot("received", via_produce_in(buffered(measured_source(), 0)), false);
    measure_hot("element", with_element(via_produce_in(buffered(measured_source(), 0))), false);
    measure_hot("other", elsewhere(via_produce_in(buffered(measured_source(), 0))), false);
    k_ref channel = k_produce_in(buffered(measured_source(), 0), k_scope_of(NULL));
    measure_hot("consumed", k_consume_as_flow(channel), false);
}

/* The hot flow has no buffer, and one value that has been taken from it waits for room. */
static void after_a_hot_flow(void) {
    k_ref job = k_job(NULL), scope = k_scope_of(job);
    same = k_queue_dispatcher("same");
    k_ref hot = k_share_in(buffered(measured_source(), 0), scope, k_lazily(), 0);
    measure_hot("share-in", hot, false);
    hot = k_share_in(buffered(measured_source(), 0), scope, k_lazily(), 0);
    measure_in("produce-in", scope, k_receive_as_flow(k_produce_in(hot, scope)));
    k_cancel(job, NULL);
    k_run_all();
}

#define NEEDS "context dispatchers jobs flows channel-flows"
#define SHARES(size)                                                                               \
    "main  element     holds 64\n"                                                                 \
    "main  same        holds 64\n"                                                                 \
    "main  other       holds 64  ~SHARING-18 or holds 128 | holds 129\n"                           \
    "main  default     holds 64\n"                                                                 \
    "main  size-first  holds " size                                                                \
    "\n"                                                                                           \
    "main  size-last   holds " size                                                                \
    "\n"                                                                                           \
    "main  conflate    keeps 200..200\n"

static const k_case cases[] = {
    {"buffer/neighbours/builders-keep-the-default", "BUFFER-10 BUFFER-6 BUFFER-21",
     NEEDS " channels", builders_keep_the_default, NULL,
     KEEPS_THE_DEFAULT("buffer") KEEPS_THE_DEFAULT("flow-on") KEEPS_THE_DEFAULT("channel-flow")
         KEEPS_THE_DEFAULT("callback-flow")},
    {"buffer/neighbours/merging-keeps-the-default", "MERGE-15 BUFFER-6", NEEDS " merged-flows",
     merging_keeps_the_default, NULL,
     KEEPS_THE_DEFAULT("flat-map-merge") KEEPS_THE_DEFAULT("transform-latest")},
    {"buffer/neighbours/share-in-without-a-replay", "SHARING-7 SHARING-8", NEEDS " sharing",
     share_in, K_WITH(0), SHARES("2")},
    {"buffer/neighbours/share-in-with-a-replay", "SHARING-7 SHARING-8", NEEDS " sharing", share_in,
     K_WITH(1), SHARES("3")},
    {"buffer/neighbours/share-in-after-a-channel", "SHARING-7 BUFFER-22", NEEDS " sharing",
     share_in_after_a_channel, K_WITH(0),
     "main  received  holds 65\n"
     "main  element   holds 65\n"
     "main  other     holds 65\n"
     "main  consumed  holds 65\n"},
    {"buffer/neighbours/default-after-a-hot-flow", "SHARING-7 BUFFER-15", NEEDS " sharing",
     after_a_hot_flow, K_WITH(0),
     "main  share-in    holds 65  ~SHARING-15 or holds 64\n"
     "main  produce-in  holds 65  ~SHARING-15 or holds 64\n"},
    {"buffer/neighbours/state-in-holds-nothing-up", "SHARING-10", NEEDS " sharing", state_in, NULL,
     "main  element     keeps 200..200\n"
     "main  same        keeps 200..200\n"
     "main  other       keeps 200..200\n"
     "main  default     keeps 200..200\n"
     "main  size-first  keeps 200..200\n"
     "main  size-last   keeps 200..200\n"
     "main  conflate    keeps 200..200\n"},
};
K_CASES(cases);
