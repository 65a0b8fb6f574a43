/* Timeouts in real time. The timer may fire before the block suspends, so only main logs. */
#include "shared.h"

enum {
    SHORT = 2
};

static void time_out_on(k_ref dispatcher, int form) {
    k_ref block = limited(form, SHORT, waiting(NULL));
    int64_t began = k_now();
    k_log_result("run-blocking", k_run_blocking(dispatcher, block));
    k_log_waited(began, SHORT);
}

static void on_the_loop(void) {
    time_out_on(NULL, THROWING);
}

static void on_default(void) {
    time_out_on(k_default_dispatcher(), OR_NULL);
}

static void on_single_thread(void) {
    k_ref single = k_single_thread();
    time_out_on(single, THROWING);
    k_close(single);
}

static k_result delays(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_delay(SHORT, f->self));
    return k_is_thrown(in) ? in : k_return(k_string("result"));
}

static void largest_limit(void) {
    k_ref block = limited(THROWING, INT64_MAX, k_scope_block(delays));
    k_log_result("run-blocking", k_run_blocking(NULL, block));
}

/* A loop that keeps the time itself never cancels this, so it gives up in the end. */
static k_result hold_until_cancelled(k_ref context) {
    const int64_t patience = INT64_C(5000) * K_MILLISECOND;
    for (int64_t since = k_now();
         k_is_value(k_ensure_active(context)) && k_now() - since < patience;)
        k_hold_thread(1);
    return k_ensure_active(context);
}

static void holds_the_loop(void) {
    k_ref block = limited(THROWING, SHORT, acting(hold_until_cancelled));
    k_log_result("run-blocking", k_run_blocking(NULL, block));
}

static k_ref outcome;

static k_result note_and_signal(k_result result) {
    outcome = k_keep(result.handle);
    k_signal("done");
    return k_return_unit();
}

static void without_a_thread_of_its_own(k_ref context) {
    k_ref block = limited(THROWING, SHORT, waiting(NULL));
    int64_t began = k_now();
    k_result started =
        k_start_unintercepted_or_return(block, k_unit(), k_continuation(context, note_and_signal));
    if (!k_is_suspended(started))
        (void)note_and_signal(started);
    k_await_signal("done");
    k_log_value("outcome", outcome);
    k_log_waited(began, SHORT);
}

static void without_dispatcher(void) {
    without_a_thread_of_its_own(NULL);
}

static void on_unconfined(void) {
    without_a_thread_of_its_own(k_unconfined());
}

static const char ends_with_timeout[] =
    "main  outcome  TimeoutCancellationException#1\n"
    "main  waited   true\n";

static const char throws[] =
    "main  run-blocking  thrown TimeoutCancellationException#1\n"
    "main  waited        true\n";

static const k_case cases[] = {
    {"timeout/timers/expires-in-run-blocking", "TIMEOUT-15 TIMEOUT-5",
     "threads cancellable timeouts blocking timers", on_the_loop, NULL, throws},
    {"timeout/timers/expires-on-single-thread", "TIMEOUT-15",
     "threads cancellable timeouts executors blocking timers", on_single_thread, NULL, throws},
    {"timeout/timers/or-null-expires-on-default", "TIMEOUT-15 TIMEOUT-6",
     "threads cancellable timeouts executors blocking timers", on_default, NULL,
     "main  run-blocking  value null\n"
     "main  waited        true\n"},
    {"timeout/timers/largest-limit-does-not-expire", "TIMEOUT-15",
     "threads delay timeouts blocking timers", largest_limit, NULL,
     "main  run-blocking  value \"result\"\n"},
    {"timeout/timers/cancels-a-block-that-holds-the-loop", "TIMEOUT-16",
     "context threads timeouts jobs blocking timers", holds_the_loop, NULL,
     "main  run-blocking  thrown TimeoutCancellationException#1\n"},
    {"timeout/timers/expires-without-a-dispatcher", "TIMEOUT-15",
     "threads cancellable timeouts timers", without_dispatcher, NULL, ends_with_timeout},
    {"timeout/timers/expires-on-unconfined", "TIMEOUT-15",
     "threads cancellable dispatchers timeouts timers", on_unconfined, NULL, ends_with_timeout},
};
K_CASES(cases);
