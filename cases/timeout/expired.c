/* A block whose time runs out while it is suspended, and one that has no time at all. */
#include "shared.h"

static void expire(k_ref block) {
    start_on_clock(block);
    k_advance(100);
    k_log("expired");
    k_run_all();
}

static void times_out(void) {
    expire(limited(k_parameter(), 100, waiting("block")));
}

static void overtakes_a_resume(void) {
    start_on_clock(limited(THROWING, 100, waiting("block")));
    k_resume(k_unpark(), k_string("result"));
    k_advance(100);
    k_log("expired");
    k_run_all();
}

static void is_ignored(void) {
    expire(limited(THROWING, 100, waiting("block", .raw = true)));
    k_resume(k_unpark(), k_string("late"));
    k_run_all();
}

static k_result return_late(k_result in) {
    (void)in;
    return k_return(k_string("late"));
}

static void is_caught(void) {
    expire(limited(OR_NULL, 100, waiting("block", .after = return_late)));
}

static k_result throw_other(k_result in) {
    (void)in;
    return k_throw(k_exception((kcts_exception_kind)k_parameter(), "other", NULL));
}

static void is_replaced(void) {
    expire(limited(OR_NULL, 100, waiting(NULL, .after = throw_other)));
}

static void zero(void) {
    start_on_clock(limited(k_parameter(), 0, acting(give_result)));
}

static void negative(void) {
    start_on_clock(limited(k_parameter(), -1, acting(give_result)));
}

static const char throws[] =
    "main  set-timeout  100\n"
    "main  start        suspended\n"
    "main  expired\n"
    "main  block        thrown TimeoutCancellationException#1  ~CANCELLABLE-34 any-cancellation\n"
    "main  completion   thrown TimeoutCancellationException#1\n";

static const char gives_null[] =
    "main  set-timeout  100\n"
    "main  start        suspended\n"
    "main  expired\n"
    "main  block        thrown TimeoutCancellationException#1  ~CANCELLABLE-34 any-cancellation\n"
    "main  completion   value null\n";

static const char throws_at_once[] = "main  start  thrown TimeoutCancellationException#1\n";
static const char null_at_once[] = "main  start  value null\n";

static const k_case cases[] = {
    {"timeout/expired/throws", "TIMEOUT-5", "cancellable dispatchers delay timeouts", times_out,
     K_WITH(THROWING), throws},
    {"timeout/expired/or-null-returns-null", "TIMEOUT-6", "cancellable dispatchers delay timeouts",
     times_out, K_WITH(OR_NULL), gives_null},
    {"timeout/expired/overtakes-a-queued-resume", "TIMEOUT-5",
     "cancellable dispatchers delay timeouts", overtakes_a_resume, NULL, throws},
    {"timeout/expired/waits-for-a-block-that-ignores-it", "TIMEOUT-8", "dispatchers delay timeouts",
     is_ignored, NULL,
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  expired\n"
     "main  block        value \"late\"\n"
     "main  completion   thrown TimeoutCancellationException#1  ~TIMEOUT-18 or value \"late\"\n"},
    {"timeout/expired/catching-does-not-undo-it", "TIMEOUT-8",
     "cancellable dispatchers delay timeouts", is_caught, NULL,
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  expired\n"
     "main  block        thrown TimeoutCancellationException#1  ~CANCELLABLE-34 any-cancellation\n"
     "main  completion   value null  ~TIMEOUT-18 or value \"late\"\n"},
    {"timeout/expired/failure-replaces-it", "TIMEOUT-8", "cancellable dispatchers delay timeouts",
     is_replaced, K_WITH(KCTS_THROWABLE),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  expired\n"
     "main  completion   thrown other\n"},
    {"timeout/expired/cancellation-does-not-replace-it", "TIMEOUT-10",
     "cancellable dispatchers delay timeouts", is_replaced, K_WITH(KCTS_CANCELLATION),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  expired\n"
     "main  completion   value null\n"},
    {"timeout/no-time/zero", "TIMEOUT-7", "delay timeouts", zero, K_WITH(THROWING), throws_at_once},
    {"timeout/no-time/negative", "TIMEOUT-7", "delay timeouts", negative, K_WITH(THROWING),
     throws_at_once},
    {"timeout/no-time/or-null-zero", "TIMEOUT-7", "delay timeouts", zero, K_WITH(OR_NULL),
     null_at_once},
    {"timeout/no-time/or-null-negative", "TIMEOUT-7", "delay timeouts", negative, K_WITH(OR_NULL),
     null_at_once},
};
K_CASES(cases);
