/* Cancelling a delay on the case's clock: before it, during it and after it. */
#include "shared.h"

static k_ref start_under_job(k_ref clock, int64_t milliseconds) {
    k_ref job = k_job(NULL);
    start_delaying(k_plus(job, clock), delaying(milliseconds));
    return job;
}

static void removes_only_its_own_timer(void) {
    k_ref clock = k_clock_dispatcher("clock");
    k_ref first = start_under_job(clock, 10);
    k_ref second = start_under_job(clock, 20);
    stop_job(first);
    k_log("job-cancelled");
    k_run_all();
    k_advance(20);
    k_run_all();
    stop_job(second);
    k_run_all();
}

static void largest_time(void) {
    k_ref job = start_under_job(k_clock_dispatcher("clock"), INT64_MAX);
    k_advance(INT64_MAX);
    stop_job(job);
    k_run_all();
}

static void cancelled_before(void) {
    k_ref job = k_job(NULL);
    stop_job(job);
    start_delaying(k_plus(job, k_clock_dispatcher("clock")), delaying(10));
    k_run_all();
}

static void zero_under_cancelled_job(void) {
    k_ref job = k_job(NULL);
    stop_job(job);
    k_log_job_state("job", job);
    start_delaying(k_plus(job, k_clock_dispatcher("clock")), delaying(0));
}

static const k_case cases[] = {
    {"delay/clock/cancel-removes-only-its-own-timer", "DELAY-5",
     "context cancellable dispatchers delay jobs", removes_only_its_own_timer, NULL,
     "main  schedule       10\n"
     "main  start          suspended\n"
     "main  schedule       20\n"
     "main  start          suspended\n"
     "main  unschedule     10  ~DELAY-17 optional ~DELAY-17 later\n"
     "main  job-cancelled\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  completion     value unit\n"},
    {"delay/clock/largest-time-waits-for-cancel", "DELAY-4", "context dispatchers delay jobs",
     largest_time, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"},
    {"delay/clock/cancelled-before", "DELAY-5", "context cancellable dispatchers delay jobs",
     cancelled_before, NULL,
     "main  schedule    10  ~DELAY-6 optional\n"
     "main  unschedule  10  ~DELAY-6 optional\n"
     "main  start       thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DELAY-6\n"
     "main  schedule    10  ~DELAY-6 optional\n"
     "main  unschedule  10  ~DELAY-6 optional\n"
     "main  start       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"delay/clock/zero-ignores-cancellation", "DELAY-3", "context delay jobs",
     zero_under_cancelled_job, NULL,
     "main  job    completed,cancelled\n"
     "main  start  value unit  ~DELAY-18 or thrown stop | thrown CancellationException#*\n"},
};
K_CASES(cases);
