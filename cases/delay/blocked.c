/* A timer calls `dispatch` on its own thread, and that blocks until another delay has ended. */
#include "shared.h"

static const int64_t patience = INT64_C(5000) * K_MILLISECOND;

static k_result launch_short_timer(k_ref context) {
    (void)launch_timer(context, SHORT, NULL);
    return k_return_unit();
}

static k_result block_and_hand_over(void *data, const k_ref *arguments) {
    k_ref context = k_plus(k_lookup("job"), k_default_dispatcher());
    if (k_is_value(k_run_blocking(context, loop_block(launch_short_timer))))
        (void)k_complete(k_lookup("job"));
    return hand_over_task(data, arguments);
}

static void blocks_the_timer_thread(void) {
    k_ref job = k_named("job", k_job(NULL));
    start_short_delay(dispatching(block_and_hand_over));
    /* A runtime may well be stuck here, so this gives up in the end. */
    for (int64_t since = k_now(); K_ASK(jobs, is_active(job)) && k_now() - since < patience;)
        k_hold_thread(1);
    if (K_ASK(jobs, is_active(job))) {
        k_log("stuck");
        stop_job(job);
    }
    k_await_signal("done");
    k_must(k_run(k_lookup("task")));
}

static const k_case cases[] = {
    {"delay/timers/go-on-inside-run-blocking-on-their-thread", "DELAY-16",
     "context threads dispatchers delay builders executors blocking timers jobs",
     blocks_the_timer_thread, NULL,
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  waited      true\n"},
};
K_CASES(cases);
