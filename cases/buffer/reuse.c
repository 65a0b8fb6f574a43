/* A flow stays what it is, whatever has been made from it, and whoever has collected it. */
#include "shared.h"

/* Gives the same flow, after three others have been made from it. */
static k_ref built_upon(k_ref flow) {
    buffered(flow, 5);
    k_buffer(flow, 1, KCTS_DROP_LATEST);
    k_conflate(flow);
    return flow;
}

static void fusion_leaves_the_buffer(void) {
    measure("buffer", built_upon(buffered(measured_source(), 2)));
    measure("flow-on", built_upon(k_flow_on(measured_source(), k_element("extra", k_key()))));
    measure("channel-flow", built_upon(buffered(via_channel_flow(measured_source()), 3)));
}

static void fusion_leaves_the_context(void) {
    k_ref key = k_key();
    k_code block = k_steps(s_log_element("sees", key));
    k_ref forms[] = {buffered(k_flow(block), 1), elsewhere(k_flow(block)), k_channel_flow(block)};
    k_ref extra = k_element("extra", key);
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        k_launch_in(k_flow_on(forms[i], extra), k_scope_of(NULL));
        k_run_all();
        k_launch_in(forms[i], k_scope_of(NULL));
        k_run_all();
    }
}
#define ONLY_THE_NEW_ONE "main  sees  extra\nmain  sees  null\n"

/* Each flow has a busy collector on its own dispatcher and one on another, in both orders. */
static void flow_on_asks_each_collector(void) {
    k_ref same = k_queue_dispatcher("same");
    k_ref scopes[] = {k_plus(k_scope_of(NULL), same), k_scope_of(NULL)};
    for (int first = 0; first < 2; first++) {
        k_ref flow = k_flow_on(k_flow(k_steps(s_emit(k_int(1)), s_log("emitted"))), same);
        for (int turn = 0; turn < 2; turn++) {
            k_ref work = k_job(NULL);
            k_launch_in(k_on_each(flow, k_steps(s_join(work))), scopes[(first + turn) % 2]);
            k_run_all();
            k_log("busy");
            k_complete(work);
            k_run_all();
        }
    }
}
#define WAITS "main  busy\nmain  emitted\n"
#define RUNS_AHEAD "main  emitted\nmain  busy\n"

#define NEEDS "context dispatchers jobs flows channel-flows"

static const k_case cases[] = {
    {"buffer/reuse/fusion-leaves-the-buffer", "BUFFER-8 BUFFER-6", NEEDS " channels",
     fusion_leaves_the_buffer, NULL,
     "main  buffer        holds 2\n"
     "main  flow-on       none\n"
     "main  channel-flow  holds 3\n"},
    {"buffer/reuse/fusion-leaves-the-context", "BUFFER-5", NEEDS, fusion_leaves_the_context, NULL,
     ONLY_THE_NEW_ONE ONLY_THE_NEW_ONE ONLY_THE_NEW_ONE},
    {"buffer/reuse/flow-on-asks-each-collector", "BUFFER-6", NEEDS, flow_on_asks_each_collector,
     NULL, WAITS RUNS_AHEAD RUNS_AHEAD WAITS},
};
K_CASES(cases);
