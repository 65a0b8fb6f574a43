/* Which thread runs a task, and which runs an unconfined coroutine. */
#include "shared.h"

static void resume(void) {
    k_resume(k_unpark(), k_string("value"));
    k_log("resumed");
}

static void task_runs_where_it_is_run(void) {
    start_in_place(k_queue_dispatcher("queue"), k_function(waits));
    k_on_thread("thread1", resume);
    k_on_thread("thread2", k_run_all);
}

static void unconfined_follows_the_resumer(void) {
    start_in_place(k_unconfined(), k_function(waits));
    k_on_thread("thread1", resume);
}

static void start_inner(void) {
    start_quietly(k_unconfined(), logging("inner"));
    k_log("started");
}

static void start_inner_on_other_thread(void) {
    k_on_thread("thread1", start_inner);
    k_log("outer");
}

static void each_has_its_own_loop(void) {
    start_quietly(k_unconfined(), block_of(start_inner_on_other_thread));
}

static const k_case cases[] = {
    {"dispatch/threads/task-continues-where-it-is-run", "DISPATCH-1", "safe threads dispatchers",
     task_runs_where_it_is_run, NULL,
     "main     before\n"
     "main     start       suspended\n"
     "thread1  resumed\n"
     "thread2  completion  value \"value\"\n"},
    {"dispatch/threads/unconfined-follows-the-resumer", "DISPATCH-9", "safe threads dispatchers",
     unconfined_follows_the_resumer, NULL,
     "main     before\n"
     "main     start       suspended\n"
     "thread1  completion  value \"value\"\n"
     "thread1  resumed\n"},
    {"dispatch/threads/each-has-its-own-loop", "DISPATCH-11", "create threads dispatchers",
     each_has_its_own_loop, NULL,
     "thread1  inner\n"
     "thread1  started\n"
     "main     outer\n"},
};
K_CASES(cases);
