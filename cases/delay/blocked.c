/* A timer calls `dispatch` on its own thread, and that blocks until another delay has ended. */
#include "shared.h"

static k_result launch_short_timer(k_ref context) {
    (void)launch_timer(context, SHORT, NULL);
    return k_return_unit();
}

static k_result block_and_hand_over(void *data, const k_ref *arguments) {
    k_must(k_run_blocking(k_default_dispatcher(), loop_block(launch_short_timer)));
    return hand_over_task(data, arguments);
}

static void blocks_the_timer_thread(void) {
    start_short_delay(dispatching(block_and_hand_over));
    k_await_signal("done");
    k_must(k_run(k_lookup("task")));
}

static const k_case cases[] = {
    {"delay/timers/go-on-inside-run-blocking-on-their-thread", "DELAY-16",
     "context threads dispatchers delay builders executors blocking timers",
     blocks_the_timer_thread, NULL,
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  waited      true\n"},
};
K_CASES(cases);
