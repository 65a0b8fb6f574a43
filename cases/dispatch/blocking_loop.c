/* The event loop of runBlocking: its order, its end, and calls that nest. */
#include "shared.h"

static k_result queue_three_tasks(k_ref context) {
    start_quietly(context, logging("a"));
    start_quietly(context, logging("b"));
    start_quietly(context, logging("c"));
    k_log("block");
    return k_return_unit();
}

/* The three are no children, so the coroutine is complete before they have run. */
static void runs_leftover_tasks_in_order(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(queue_three_tasks)));
}

static k_result block_on_own_child(k_ref context) {
    (void)k_named("job", k_launch(context, KCTS_START_DEFAULT, logging_scope_block("child")));
    k_log_outcome("inner", k_run_blocking(NULL, k_scope_block(joins_child)));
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

static void leftovers_inside_unconfined(void) {
    start_quietly(k_unconfined(), block_of(runs_leftover_tasks_in_order));
    k_log("outside");
}

static const k_case cases[] = {
    {"dispatch/blocking/runs-leftover-tasks-in-order", "DISPATCH-32 DISPATCH-27",
     "create context blocking", runs_leftover_tasks_in_order, NULL,
     "main  block\n"
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  run-blocking  value unit\n"},
    {"dispatch/blocking/nested-call-waits-for-outer-child", "DISPATCH-30",
     "context jobs builders blocking", nested_call_waits_for_outer_child, NULL,
     "main  child\n"
     "main  inner        returned\n"
     "main  later-child\n"
     "main  outer        returned\n"},
    {"dispatch/blocking/nested-call-runs-tasks-ahead-of-it", "DISPATCH-31",
     "context builders blocking", nested_call_runs_tasks_ahead_of_it, NULL,
     "main  child\n"
     "main  inner-block\n"
     "main  inner        returned\n"
     "main  outer        returned\n"},
    {"dispatch/blocking/inside-unconfined", "DISPATCH-31 DISPATCH-27",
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
    {"dispatch/blocking/leftover-tasks-wait-for-unconfined", "DISPATCH-32",
     "create context dispatchers blocking", leftovers_inside_unconfined, NULL,
     "main  block\n"
     "main  run-blocking  value unit\n"
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  outside\n"},
};
K_CASES(cases);
