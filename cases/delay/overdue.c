/*
 * A timer of runBlocking whose time passes while the thread is held. It is set before the hold
 * begins, so it is overdue afterwards however slow the machine is.
 */
#include "shared.h"

static k_result log_task(k_ref context) {
    (void)context;
    k_log("task");
    return k_return_unit();
}

static void launch_task(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, loop_block(log_task));
}

static k_result timer_then_task(k_ref context) {
    (void)launch_timer(context, 1, "timer");
    k_hold_thread(3);
    launch_task(context);
    return k_return_unit();
}

static void before_a_later_task(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, loop_block(timer_then_task)));
}

static k_result timer_then_yield(k_frame *f, k_result in) {
    K_SUSPEND_ONCE((void)launch_timer(k_context_of(f->self), 1, "timer"), k_hold_thread(3),
                   k_yield(f->self));
    k_log_outcome("yield", in);
    return k_return_unit();
}

static void before_a_later_yield(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, k_scope_block(timer_then_yield)));
}

static k_result task_then_timer(k_ref context) {
    launch_task(context);
    (void)launch_timer(context, 1, "timer");
    k_hold_thread(3);
    return k_return_unit();
}

static void after_an_earlier_task(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, loop_block(task_then_timer)));
}

/* The launch gives the loop a chance to move the timer to its queue of tasks. */
static k_result timer_then_cancel(k_ref context) {
    k_ref timer = launch_timer(context, 1, "timer");
    k_hold_thread(3);
    launch_task(context);
    stop_job(timer);
    return k_return_unit();
}

static void cancelled_before_it_runs(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, loop_block(timer_then_cancel)));
}

static const k_case cases[] = {
    {"delay/overdue/runs-before-a-later-task", "DELAY-13", "context delay builders blocking timers",
     before_a_later_task, NULL,
     "main  timer\n"
     "main  task\n"
     "main  run-blocking  value unit\n"},
    {"delay/overdue/runs-before-a-later-yield", "DELAY-13",
     "context dispatchers delay builders blocking timers", before_a_later_yield, NULL,
     "main  timer\n"
     "main  yield         returned\n"
     "main  run-blocking  value unit\n"},
    {"delay/overdue/runs-after-an-earlier-task", "DELAY-13",
     "context delay builders blocking timers", after_an_earlier_task, NULL,
     "main  task\n"
     "main  timer\n"
     "main  run-blocking  value unit\n"},
    {"delay/overdue/cancelled-before-it-runs", "DELAY-11",
     "context delay jobs builders blocking timers", cancelled_before_it_runs, NULL,
     "main  task\n"
     "main  run-blocking  value unit\n"},
};
K_CASES(cases);
