/* The event loop of runBlocking: its order, and calls that nest. */
#include "shared.h"

/* A join could wait for ever, since a nested call need not run the outer one's tasks. */
static k_result yields_to_child(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield(f->self));
    return in;
}

static k_result block_on_own_child(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("child"));
    k_log_outcome("inner", k_run_blocking(NULL, k_scope_block(yields_to_child)));
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("later-child"));
    return k_return_unit();
}

static void nested_call_waits_for_outer_child(void) {
    k_log_outcome("outer", k_run_blocking(NULL, scope_block_of(block_on_own_child)));
}

static k_result block_beside_a_child(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("child"));
    k_log_outcome("inner", k_run_blocking(NULL, logging_scope_block("inner-block")));
    return k_return_unit();
}

static void nested_call_runs_tasks_ahead_of_it(void) {
    k_log_outcome("outer", k_run_blocking(NULL, scope_block_of(block_beside_a_child)));
}

static void block_with_unconfined_waiting(void) {
    start_quietly(k_unconfined(), logging("waiting"));
    k_ref context = k_parameter() ? k_unconfined() : NULL;
    k_log_outcome("run-blocking", k_run_blocking(context, logging_scope_block("block")));
    start_quietly(k_unconfined(), logging("later"));
    k_log("outer");
}

static void inside_unconfined(void) {
    start_quietly(k_unconfined(), block_of(block_with_unconfined_waiting));
}

static k_result launch_three(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("a"));
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("b"));
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("c"));
    return k_return_unit();
}

static void children_run_in_order(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, scope_block_of(launch_three)));
}

static const k_case cases[] = {
    {"dispatch/blocking/nested-call-waits-for-outer-child", "DISPATCH-30",
     "context dispatchers builders blocking", nested_call_waits_for_outer_child, NULL,
     "main  child  ~DISPATCH-31 later 1\n"
     "main  inner        returned\n"
     "main  later-child\n"
     "main  outer        returned\n"},
    {"dispatch/blocking/nested-call-runs-tasks-ahead-of-it", "DISPATCH-31",
     "context builders blocking", nested_call_runs_tasks_ahead_of_it, NULL,
     "main  child\n"
     "main  inner-block\n"
     "main  inner        returned\n"
     "main  outer        returned\n"},
    {"dispatch/blocking/inside-unconfined", "DISPATCH-31 DISPATCH-35",
     "create dispatchers blocking", inside_unconfined, K_WITH(false),
     "main  waiting\n"
     "main  block\n"
     "main  run-blocking  returned\n"
     "main  outer\n"
     "main  later\n"},
    {"dispatch/blocking/unconfined-inside-unconfined", "DISPATCH-31", "create dispatchers blocking",
     inside_unconfined, K_WITH(true),
     "main  waiting\n"
     "main  block\n"
     "main  run-blocking  returned\n"
     "main  outer\n"
     "main  later\n"},
    {"dispatch/blocking/children-run-in-order", "DISPATCH-27", "context builders blocking",
     children_run_in_order, NULL,
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  run-blocking  returned\n"},
};
K_CASES(cases);
