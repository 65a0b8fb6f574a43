/* A producer that closes its channel, and goes on running. */
#include <case.h>

static k_code lingers(void) {
    return k_steps(s_close(k_this, NULL),
                   s_log_ending("producer", k_steps(s_await_cancellation())));
}

static void collect_and_leave(k_ref job, k_ref flow) {
    k_gather_events();
    k_call_in("collect", k_scope_of(job), k_steps(s_collect(flow, k_steps(s_log("got")))));
    k_run_all();
    k_log_gathered();
    k_log("leave");
    k_cancel(job, NULL);
    k_run_all();
}

static k_ref producer_in(k_ref job) {
    return k_must(k_try_produce(k_scope_of(job), KCTS_RENDEZVOUS, lingers()));
}

static void received(void) {
    k_ref job = k_job(NULL);
    collect_and_leave(job, k_receive_as_flow(producer_in(job)));
}

static void consumed(void) {
    k_ref job = k_job(NULL);
    collect_and_leave(job, k_consume_as_flow(producer_in(job)));
}

static void built(void) {
    collect_and_leave(k_job(NULL), k_channel_flow(lingers()));
}

static const char is_cancelled[] =
    "main  collect   value unit\n"
    "main  producer  cancelled\n"
    "main  leave\n";

#define NEEDS "context dispatchers jobs builders job-helpers channels flows channel-flows"

static const k_case cases[] = {
    {"buffer/lingering/receive-as-flow-spares-it", "BUFFER-13", NEEDS " produce", received, NULL,
     "main  collect   value unit\n"
     "main  leave\n"
     "main  producer  cancelled\n"},
    {"buffer/lingering/consume-as-flow-cancels-it", "BUFFER-24", NEEDS " produce", consumed, NULL,
     is_cancelled},
    {"buffer/lingering/channel-flow-cancels-it", "BUFFER-24", NEEDS, built, NULL, is_cancelled},
};
K_CASES(cases);
