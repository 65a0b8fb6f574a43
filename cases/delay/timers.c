/* delay in real time where the dispatcher has no clock, or there is no dispatcher. */
#include "shared.h"

static void without_dispatcher(void) {
    start_short_delay(NULL);
    k_await_signal("done");
}

static void unconfined(void) {
    start_short_delay(k_unconfined());
    k_await_signal("done");
}

static void on_supplied_dispatcher(void) {
    k_ref job = k_job(NULL);
    start_short_delay(k_plus(job, dispatching(hand_over_task)));
    k_await_signal("done");
    if (k_parameter())
        stop_job(job);
    k_must(k_run(k_lookup("task")));
    (void)k_complete(job);
}

/* The hold lets the timer's thread go to sleep until the long deadline. */
static void short_overtakes_long(void) {
    k_ref job = k_job(NULL);
    start_delaying(job, delaying(HOUR));
    k_hold_thread(2);
    start_short_delay(dispatching(hand_over_task));
    k_await_signal("done");
    k_must(k_run(k_lookup("task")));
    stop_job(job);
}

static const k_case cases[] = {
    {"delay/timers/without-dispatcher-continues-on-runtime-thread", "DELAY-9 DELAY-7",
     "threads delay timers", without_dispatcher, NULL,
     "main     start       suspended\n"
     "runtime  completion  value unit\n"
     "runtime  waited      true\n"},
    {"delay/timers/unconfined-continues-on-runtime-thread", "DELAY-9",
     "threads dispatchers delay timers", unconfined, NULL,
     "main     start       suspended\n"
     "runtime  completion  value unit\n"
     "runtime  waited      true\n"},
    {"delay/timers/continues-on-supplied-dispatcher", "DELAY-8 DELAY-7",
     "context threads dispatchers delay jobs timers", on_supplied_dispatcher, K_WITH(false),
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  waited      true\n"},
    {"delay/timers/cancelled-while-its-task-waits", "DELAY-11",
     "context threads dispatchers delay jobs timers", on_supplied_dispatcher, K_WITH(true),
     "main  start       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  waited      true\n"},
    {"delay/timers/short-overtakes-long-which-is-cancelled", "DELAY-10 DELAY-5",
     "threads dispatchers delay jobs timers", short_overtakes_long, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  waited      true\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_CASES(cases);
