/* One call in the block of another: whose timeout is it? */
#include "shared.h"

static void expire(int outer_form, int64_t outer, int inner_form, int64_t inner) {
    start_on_clock(limited(outer_form, outer, limited_inner(inner_form, inner, waiting("block"))));
    k_advance(100);
    k_run_all();
}

static void inner_expires(void) {
    expire(OR_NULL, 200, THROWING, 100);
}

static void outer_expires(void) {
    expire(OR_NULL, 100, OR_NULL, 200);
}

static void inner_has_no_time(void) {
    start_on_clock(limited(OR_NULL, 100, limited(THROWING, 0, acting(give_result))));
}

static void inner_then_outer(void) {
    expire(THROWING, 100, OR_NULL, 50);
}

static void outer_then_inner(void) {
    expire(THROWING, 50, OR_NULL, 100);
}

static const k_case cases[] = {
    {"timeout/nested/or-null-throws-the-inner-timeout", "TIMEOUT-17",
     "cancellable dispatchers delay timeouts", inner_expires, NULL,
     "main  set-timeout    200\n"
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  block          thrown TimeoutCancellationException#1  ~CANCELLABLE-34 any-cancellation\n"
     "main  inner          thrown TimeoutCancellationException#1\n"
     "main  clear-timeout  200  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  completion     thrown TimeoutCancellationException#1\n"},
    {"timeout/nested/or-null-throws-the-outer-timeout", "TIMEOUT-13 TIMEOUT-6",
     "cancellable dispatchers delay timeouts", outer_expires, NULL,
     "main  set-timeout    100\n"
     "main  set-timeout    200  ~TIMEOUT-2 optional\n"
     "main  start          suspended\n"
     "main  block          thrown TimeoutCancellationException#1  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  clear-timeout  200  ~TIMEOUT-2 optional ~TIMEOUT-2 later ~TIMEOUT-2 earlier 1\n"
     "main  inner          thrown TimeoutCancellationException#1  ~JOB-17 any-cancellation\n"
     "main  completion     value null\n"},
    {"timeout/nested/or-null-throws-an-immediate-timeout", "TIMEOUT-17", "delay timeouts",
     inner_has_no_time, NULL,
     "main  set-timeout    100\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  start          thrown TimeoutCancellationException#1\n"},
    {"timeout/nested/both-expire-inner-first", "TIMEOUT-10",
     "cancellable dispatchers delay timeouts", inner_then_outer, NULL,
     "main  set-timeout  100\n"
     "main  set-timeout  50\n"
     "main  start        suspended\n"
     "main  block        thrown TimeoutCancellationException#1\n"
     "main  inner        thrown TimeoutCancellationException#2\n"
     "main  completion   thrown TimeoutCancellationException#2\n"},
    {"timeout/nested/both-expire-outer-first", "TIMEOUT-10",
     "cancellable dispatchers delay timeouts", outer_then_inner, NULL,
     "main  set-timeout  50\n"
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  block        thrown TimeoutCancellationException#1\n"
     "main  inner        value null\n"
     "main  completion   thrown TimeoutCancellationException#1\n"},
};
K_CASES(cases);
