/* Tasks of runBlocking's loop that belong to no child, and so may outlast the call. */
#include "shared.h"

static atomic_int finished;

static k_result count_finished(k_result result) {
    finished++;
    return result;
}

static void start_counted(k_ref context, const char *name) {
    k_must(k_start_coroutine(logging(name), NULL, k_continuation(context, count_finished)));
}

static k_result queue_three_tasks(k_ref context) {
    finished = 0;
    start_counted(context, "a");
    start_counted(context, "b");
    start_counted(context, "c");
    k_log("block");
    return k_return_unit();
}

static void leave_three_tasks(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(queue_three_tasks)));
}

static void leftovers(void) {
    leave_three_tasks();
    wait_at_most(5000, &finished, 3);
}

static void leftovers_inside_unconfined(void) {
    start_quietly(k_unconfined(), block_of(leave_three_tasks));
    k_log("outside");
    wait_at_most(5000, &finished, 3);
}

static k_result return_dispatcher(k_ref context) {
    start_counted(context, "leftover");
    return k_return(k_get(context, k_interceptor_key()));
}

static k_result log_and_count(k_result result) {
    k_log_result("completion", result);
    return count_finished(result);
}

static void task_after_the_end(void) {
    finished = 0;
    k_ref loop = k_must(k_run_blocking(NULL, scope_block_of(return_dispatcher)));
    k_must(k_start_coroutine(logging("late"), NULL, k_continuation(loop, log_and_count)));
    wait_at_most(5000, &finished, 2);
}

static const k_case cases[] = {
    {"dispatch/blocking/runs-leftover-tasks-in-order", "DISPATCH-32 DISPATCH-27",
     "create context blocking timers", leftovers, NULL,
     "main  block\n"
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  run-blocking  value unit\n"},
    {"dispatch/blocking/leftover-tasks-wait-for-unconfined", "DISPATCH-32",
     "create context dispatchers blocking timers", leftovers_inside_unconfined, NULL,
     "main  block\n"
     "main  run-blocking  value unit\n"
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  outside\n"},
    {"dispatch/blocking/task-after-the-end-runs-elsewhere", "DISPATCH-32",
     "create context interception threads blocking timers", task_after_the_end, NULL,
     "main     leftover\n"
     "runtime  late\n"
     "runtime  completion  value unit\n"},
};
K_CASES(cases);
