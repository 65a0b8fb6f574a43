/* The optional arguments of awaitClose and of a producer's cancel. */
#include <case.h>

static void await_close_needs_no_block(void) {
    k_code waits = k_steps(s_await_close(k_steps(s_value(k_unit()))));
    k_code block = k_steps(s_close(k_this, NULL), s_log_ending("await", waits));
    k_must(k_try_produce(k_scope_of(NULL), 1, block));
    k_run_all();
}

static void cancel_keeps_its_cause(void) {
    k_code block = k_steps(s_send(k_this, k_int(1)));
    k_ref channel = k_must(k_try_produce(k_scope_of(NULL), KCTS_RENDEZVOUS, block));
    k_run_all();
    k_must(k_cancel_channel(channel, k_cancellation("stop")));
    k_run_all();
    k_log_value("cause", K_GET(channels, result_exception(k_try_receive(channel))));
}

static const k_case cases[] = {
    {"produce/arguments/await-close-needs-no-block", "PRODUCE-6",
     "context dispatchers jobs channels produce", await_close_needs_no_block, NULL,
     "main  await  value unit\n"},
    {"produce/arguments/cancel-keeps-its-cause", "CHANNEL-21",
     "context dispatchers jobs channels produce", cancel_keeps_its_cause, NULL,
     "main  cause  stop\n"},
};
K_CASES(cases);
