/* A block that ends before its limit, on the case's clock. */
#include "shared.h"

static void returns_at_once(void) {
    start_on_clock(limited(k_parameter(), 1, acting(give_result)));
}

static k_result throw_error(k_ref context) {
    (void)context;
    return k_throw(k_error("error"));
}

static void throws_at_once(void) {
    start_on_clock(limited(THROWING, 100, acting(throw_error)));
}

static void returns_later(void) {
    start_on_clock(limited(k_parameter(), 100, waiting("block")));
    k_advance(99);
    k_resume(k_unpark(), k_string("result"));
    k_run_all();
}

static void throws_later(void) {
    start_on_clock(limited(OR_NULL, 100, waiting("block")));
    k_resume_with_exception(k_unpark(), k_cancellation("stop"));
    k_run_all();
}

static void largest_limit(void) {
    start_on_clock(limited(THROWING, INT64_MAX, acting(give_result)));
}

static void returns_in_place(void) {
    k_log_dispatches();
    start_on_clock(limited(THROWING, 100, waiting("block", .raw = true)));
    k_resume(k_unpark(), k_string("result"));
    k_log("resumed");
}

static const char at_once[] =
    "main  set-timeout    1\n"
    "main  block\n"
    "main  clear-timeout  1  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
    "main  start          value \"result\"\n";

static const char later[] =
    "main  set-timeout    100\n"
    "main  start          suspended\n"
    "main  block          value \"result\"\n"
    "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
    "main  completion     value \"result\"\n";

static const k_case cases[] = {
    {"timeout/in-time/returns-at-once", "TIMEOUT-1", "context delay timeouts", returns_at_once,
     K_WITH(THROWING), at_once},
    {"timeout/in-time/or-null-returns-at-once", "TIMEOUT-1", "context delay timeouts",
     returns_at_once, K_WITH(OR_NULL), at_once},
    {"timeout/in-time/throws-at-once", "TIMEOUT-1", "context delay timeouts", throws_at_once, NULL,
     "main  set-timeout    100\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  start          thrown error\n"},
    {"timeout/in-time/returns-after-suspending", "TIMEOUT-1",
     "cancellable dispatchers delay timeouts", returns_later, K_WITH(THROWING), later},
    {"timeout/in-time/or-null-returns-after-suspending", "TIMEOUT-1",
     "cancellable dispatchers delay timeouts", returns_later, K_WITH(OR_NULL), later},
    {"timeout/in-time/or-null-throws-the-blocks-cancellation", "TIMEOUT-1",
     "cancellable dispatchers delay timeouts", throws_later, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  block          thrown stop\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  completion     thrown stop\n"},
    {"timeout/in-time/largest-limit-has-a-timer", "TIMEOUT-2", "context delay timeouts",
     largest_limit, NULL,
     "main  set-timeout    9223372036854775807\n"
     "main  block\n"
     "main  clear-timeout  9223372036854775807\n"
     "main  start          value \"result\"\n"},
    {"timeout/in-time/caller-continues-in-place", "TIMEOUT-4", "delay timeouts", returns_in_place,
     NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  block          value \"result\"\n"
     "main  clear-timeout  100\n"
     "main  completion     value \"result\"\n"
     "main  resumed\n"},
};
K_CASES(cases);
