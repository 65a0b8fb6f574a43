/* Closing newSingleThreadContext: the tasks that wait behind a busy one, and a later launch. */
#include "shared.h"

enum {
    WAITING = 70
};
static atomic_int closed, ran, on_its_thread, its_thread;

/* It gives up, since `close` may wait for it. */
static void hold_until_closed(void) {
    its_thread = k_thread_id();
    k_signal("held");
    wait_at_most(500, &closed, 1);
}

static void count_run(void) {
    on_its_thread += k_thread_id() == its_thread;
    if (++ran == WAITING)
        k_signal("done");
}

static void waiting_tasks_stay(void) {
    closed = ran = on_its_thread = 0;
    k_ref single = k_single_thread();
    k_ref job = k_job(NULL);
    start_quietly(k_plus(job, single), block_of(hold_until_closed));
    k_await_signal("held");
    for (int i = 0; i < WAITING; i++)
        start_quietly(k_plus(job, single), block_of(count_run));
    k_close(single);
    k_close(single);
    closed = 1;
    k_await_signal("done");
    k_log_int("on-its-thread", on_its_thread);
    k_log_job_state("job", job);
    (void)k_complete(job);
}

static k_result signal_done(k_ref cause) {
    (void)cause;
    k_signal("done");
    return k_return_unit();
}

static void launch_after_close(void) {
    k_ref single = k_single_thread();
    k_close(single);
    k_ref parent = k_job(NULL);
    k_ref context = k_plus(k_plus(parent, k_exception_handler(k_lambda(k_ignore))), single);
    k_result child =
        K_TRY(builders, launch(context, KCTS_START_DEFAULT, logging_scope_block("block")));
    if (k_is_thrown(child)) {
        k_log("refused");
    } else {
        (void)k_invoke_on_completion(child.handle, k_lambda(signal_done));
        k_await_signal("done");
        k_log_job_state("child", child.handle);
        k_log_job_state("parent", parent);
    }
    (void)k_complete(parent);
}

static const k_case cases[] = {
    {"dispatch/single-thread/close-leaves-waiting-tasks-alone", "DISPATCH-18 DISPATCH-20",
     "create context threads jobs executors timers", waiting_tasks_stay, NULL,
     "main  on-its-thread  70\n"
     "main  job            active\n"},
    {"dispatch/single-thread/launch-after-close", "DISPATCH-22",
     "context threads jobs builders executors", launch_after_close, NULL,
     "main  child   completed,cancelled\n"
     "main  parent  active\n"
     "or ~DISPATCH-34\n"
     "main  refused\n"},
};
K_CASES(cases);
