/* delay in real time on dispatchers with threads, and across the end of a dispatcher. */
#include "shared.h"

static int thread;
static bool same_thread;

static k_result compares_threads(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(thread = k_thread_id(), k_delay(SHORT, f->self));
    same_thread = k_thread_id() == thread;
    return in;
}

static void stays_on_single_thread(void) {
    k_ref single = k_single_thread();
    same_thread = false;
    k_log_outcome("run-blocking", k_run_blocking(single, k_scope_block(compares_threads)));
    k_log_bool("same-thread", same_thread);
    k_close(single);
}

static void on_default(void) {
    start_short_delay(k_default_dispatcher());
    k_await_signal("done");
}

static k_result log_and_signal(k_result result) {
    k_log_result("completion", result);
    k_signal("done");
    return k_return_unit();
}

static void cancelled_on_single_thread(void) {
    k_ref single = k_single_thread();
    k_ref job = k_job(NULL);
    k_ref completion = k_continuation(k_plus(job, single), log_and_signal);
    k_log_result("start", k_start_unintercepted_or_return(delaying(HOUR), NULL, completion));
    stop_job(job);
    k_await_signal("done");
    k_close(single);
}

static void on_closed_dispatcher(void) {
    k_ref single = k_single_thread();
    k_ref job = k_job(NULL);
    k_close(single);
    if (start_short_delay(k_plus(job, single)))
        k_await_signal("done");
    k_log_job_state("job", job);
}

static int64_t began;
static bool waited;

/* Logs nothing: a timer that is due when the loop ends runs on the loop's thread instead. */
static k_result note_and_signal(k_result result) {
    waited = k_is_value(result) && k_now() - began >= (int64_t)SHORT * K_MILLISECOND;
    k_signal("done");
    return k_return_unit();
}

static k_result leave_a_timer_behind(k_ref context) {
    k_ref completion = k_continuation(k_get(context, k_interceptor_key()), note_and_signal);
    began = k_now();
    k_log_result("start", k_start_unintercepted_or_return(delaying(SHORT), NULL, completion));
    return k_return_unit();
}

static void outlives_run_blocking(void) {
    k_must(k_run_blocking(NULL, loop_block(leave_a_timer_behind)));
    k_await_signal("done");
    k_log_bool("waited", waited);
}

static k_thread *setter;

/* The hold lets the loop go to sleep, with no timer to wake it. */
static void set_timer_on_the_loop(void) {
    k_hold_thread(2);
    (void)launch_timer(k_lookup("context"), SHORT, NULL);
    (void)k_complete(k_lookup("child"));
}

static k_result let_other_thread_set_timer(k_ref context) {
    (void)k_named("context", context);
    (void)k_named("child", k_job(k_get(context, k_job_key())));
    setter = k_spawn("thread1", set_timer_on_the_loop);
    return k_return_unit();
}

static void wakes_the_loop(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, loop_block(let_other_thread_set_timer)));
    k_join_thread(setter);
}

static const k_case cases[] = {
    {"delay/executors/stays-on-single-thread", "DELAY-8", "threads delay executors blocking timers",
     stays_on_single_thread, NULL,
     "main  run-blocking  returned\n"
     "main  same-thread   true\n"},
    {"delay/executors/waits-on-default", "DELAY-8 DELAY-7", "threads delay executors timers",
     on_default, NULL,
     "main     start       suspended\n"
     "runtime  completion  value unit\n"
     "runtime  waited      true\n"},
    {"delay/executors/cancelled-on-single-thread", "DELAY-5",
     "context threads delay jobs executors timers", cancelled_on_single_thread, NULL,
     "main     start       suspended\n"
     "runtime  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"delay/executors/closed-dispatcher-cancels", "DELAY-15",
     "context threads delay jobs executors timers", on_closed_dispatcher, NULL,
     "main     start       suspended\n"
     "runtime  completion  thrown CancellationException#1\n"
     "runtime  waited      true\n"
     "main     job         completed,cancelled\n"},
    {"delay/executors/timer-outlives-run-blocking", "DELAY-14",
     "context interception threads delay blocking timers", outlives_run_blocking, NULL,
     "main  start   suspended\n"
     "main  waited  true\n"},
    {"delay/executors/timer-from-other-thread-wakes-the-loop", "DELAY-10",
     "context threads delay jobs builders blocking timers", wakes_the_loop, NULL,
     "main  run-blocking  returned\n"},
};
K_CASES(cases);
