/* The block of channelFlow and callbackFlow is a scope like any other, whatever is fused with it.
 */
#include "shared.h"

static void collect_each_form(k_code block) {
    k_ref forms[] = {k_channel_flow(block), k_callback_flow(block),
                     k_conflate(elsewhere(k_channel_flow(block)))};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        k_calls("collect", k_steps(s_collect(forms[i], k_steps(s_log_value("got", k_it)))));
        k_run_all();
        k_log("waits");
        k_proceed();
    }
}
#define IN_EACH_FORM(log) log log log

static void cancelled_child_spares_the_flow(void) {
    collect_each_form(
        k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_cancel_self())),
                s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_rethrow(k_cancellation("stop")))),
                s_stall(), s_send(k_this, k_int(1)), s_close(k_this, NULL)));
}

/* A runtime may cancel a block whose channel has been read to its end. */
static k_code closes_and_then(const k_step *last) {
    return k_steps(s_close(k_this, NULL),
                   s_with_context(k_non_cancellable(), k_steps(s_stall(), last)));
}

static void block_outlasts_the_close(void) {
    collect_each_form(closes_and_then(s_log("block")));
}

static void failure_follows_the_close(void) {
    collect_each_form(closes_and_then(s_throw("error")));
}

#define NEEDS "context cancellable dispatchers jobs builders channels flows channel-flows"

static const k_case cases[] = {
    {"buffer/blocks/cancelled-child-spares-the-flow", "BUFFER-1 JOB-19", NEEDS,
     cancelled_child_spares_the_flow, NULL,
     IN_EACH_FORM("main  waits\n"
                  "main  got      1\n"
                  "main  collect  value unit\n")},
    {"buffer/blocks/block-outlasts-a-close", "BUFFER-1", NEEDS, block_outlasts_the_close, NULL,
     IN_EACH_FORM("main  waits\n"
                  "main  block\n"
                  "main  collect  value unit\n")},
    {"buffer/blocks/failure-follows-a-close", "BUFFER-2", NEEDS, failure_follows_the_close, NULL,
     IN_EACH_FORM("main  waits\n"
                  "main  collect  thrown error\n")},
};
K_CASES(cases);
