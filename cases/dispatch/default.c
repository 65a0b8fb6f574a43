/* Dispatchers.Default: a pool of at least two threads. */
#include "shared.h"

#include <stdatomic.h>

static void resumes_on_the_pool(void) {
    k_ref completion = signalling_completion(k_default_dispatcher());
    k_log_result("start", k_start_unintercepted_or_return(k_function(waits), NULL, completion));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_await_signal("done");
}

static void second(void) {
    k_log("second");
    k_signal("second");
}

/* Keeps its thread until the task that it has dispatched has run on another. */
static void first(void) {
    start_quietly(k_default_dispatcher(), block_of(second));
    k_await_signal("second");
}

static void runs_two_at_once(void) {
    k_must(k_start_coroutine(block_of(first), NULL, signalling_completion(k_default_dispatcher())));
    k_await_signal("done");
}

enum {
    TASKS = 1000
};
static atomic_int runs[TASKS], total;

static k_result counts_its_run(k_frame *f, k_result in) {
    runs[f->n]++;
    if (++total == TASKS)
        k_signal("done");
    return in;
}

static void runs_each_task_once(void) {
    total = 0;
    for (int i = 0; i < TASKS; i++) {
        runs[i] = 0;
        start_quietly(k_default_dispatcher(), k_function(counts_its_run, .n = i));
    }
    k_await_signal("done");
    int once = 0;
    for (int i = 0; i < TASKS; i++)
        once += runs[i] == 1;
    k_log_int("ran-once", once);
}

static const k_case cases[] = {
    {"dispatch/default/resumes-on-the-pool", "DISPATCH-23", "safe threads executors",
     resumes_on_the_pool, NULL,
     "main     before\n"
     "main     start       suspended\n"
     "runtime  completion  thrown error\n"},
    {"dispatch/default/runs-two-at-once", "DISPATCH-23", "create threads executors",
     runs_two_at_once, NULL,
     "runtime  second\n"
     "runtime  completion  value unit\n"},
    {"dispatch/default/runs-each-task-once", "DISPATCH-23", "create threads executors",
     runs_each_task_once, NULL, "main  ran-once  1000\n"},
};
K_CASES(cases);
