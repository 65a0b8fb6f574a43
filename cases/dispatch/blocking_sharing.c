/* Who shares the event loop of runBlocking: a nested call, but not another thread's. */
#include "shared.h"

/* The time limit is for a runtime whose nested call has a loop of its own. */
static k_result join_child_in_nested_call(k_ref context) {
    k_code code = k_steps(s_delay(1), s_log("child"));
    k_ref child = k_launch(context, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, code));
    k_code joins = k_steps(s_with_timeout(200, k_steps(s_join(child))));
    k_result ended = k_run_blocking(NULL, k_function_of(K_IN_SCOPE, joins));
    (void)ended; /* On a busy machine the time may run out just after the child has ended. */
    k_log("inner-ended");
    return k_return_unit();
}

static void nested_call(void) {
    k_must(k_run_blocking(NULL, scope_block_of(join_child_in_nested_call)));
}

static void block_and_yield(void) {
    k_must(k_run_blocking(NULL, k_function_of(K_IN_SCOPE, k_steps(s_yield(), s_log("inner")))));
}

static k_result block_on_another_thread(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("child"));
    k_on_thread("thread1", block_and_yield);
    k_log("block");
    return k_return_unit();
}

static void call_on_another_thread(void) {
    k_must(k_run_blocking(NULL, scope_block_of(block_on_another_thread)));
}

static k_result start_and_resume_unconfined(k_ref context) {
    k_code code = k_steps(s_log("before"), s_stall(), s_log("after"));
    (void)k_launch(k_plus(context, k_unconfined()), KCTS_START_DEFAULT,
                   k_function_of(K_IN_SCOPE, code));
    k_log("started");
    k_resume(k_unpark(), k_unit());
    k_log("resumed");
    return k_return_unit();
}

static void unconfined_child(void) {
    k_must(k_run_blocking(NULL, scope_block_of(start_and_resume_unconfined)));
}

static const k_case cases[] = {
    {"dispatch/blocking/nested-call-joins-outer-child", "DISPATCH-42",
     "context delay timeouts jobs builders blocking timers", nested_call, NULL,
     "main  child\n"
     "main  inner-ended\n"},
    {"dispatch/blocking/each-thread-has-its-own-loop", "DISPATCH-25",
     "context threads dispatchers builders blocking", call_on_another_thread, NULL,
     "thread1  inner\n"
     "main     block\n"
     "main     child\n"},
    {"dispatch/blocking/unconfined-child-runs-at-once", "DISPATCH-9",
     "context cancellable dispatchers builders blocking", unconfined_child, NULL,
     "main  before\n"
     "main  started\n"
     "main  after\n"
     "main  resumed\n"},
};
K_CASES(cases);
