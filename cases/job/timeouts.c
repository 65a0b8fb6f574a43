/* A TimeoutCancellationException among a job's exceptions. */
#include "shared.h"

static k_result times_out(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_with_timeout(0, logging_block(), f->self));
    return in;
}

/* Only the runtime can make one. */
static k_ref timeout(const char *name) {
    k_ref job = k_async(NULL, KCTS_START_UNDISPATCHED, k_scope_block(times_out));
    return k_named(name, cause_of(job));
}

/* Cancels a coroutine with two exceptions. Its body then throws a third. */
static void ends_with(k_ref first, k_ref second, k_ref third) {
    k_ref job = async_parked(NULL);
    k_cancel(job, first);
    k_cancel(job, second);
    k_resume_with_exception(k_unpark(), third);
    k_log_value("cause", cause_of(job));
    log_suppressed(cause_of(job));
}

static void second_timeout_wins(void) {
    ends_with(timeout("first"), timeout("second"), timeout("third"));
}

static void only_timeout_stays(void) {
    k_ref first = timeout("first");
    ends_with(first, k_cancellation("stop"), first);
}

static void earlier_cancellation_stays(void) {
    ends_with(k_cancellation("stop"), timeout("first"), timeout("second"));
}

static void failure_wins(void) {
    ends_with(timeout("first"), timeout("second"), k_error("error"));
}

static void repeated_timeout_is_passed_over(void) {
    k_ref first = timeout("first");
    ends_with(first, first, timeout("second"));
}

static const k_case cases[] = {
    {"job/cause/second-timeout-wins", "JOB-22", "exceptions timeouts jobs builders",
     second_timeout_wins, NULL,
     "main  cause       second\n"
     "main  suppressed  null\n"},
    {"job/cause/only-timeout-stays", "JOB-22", "exceptions timeouts jobs builders",
     only_timeout_stays, NULL,
     "main  cause       first\n"
     "main  suppressed  null\n"},
    {"job/cause/cancellation-stays-before-timeouts", "JOB-22", "exceptions timeouts jobs builders",
     earlier_cancellation_stays, NULL,
     "main  cause       stop\n"
     "main  suppressed  null\n"},
    {"job/cause/failure-after-timeouts", "JOB-21", "exceptions timeouts jobs builders",
     failure_wins, NULL,
     "main  cause       error\n"
     "main  suppressed  null\n"},
    {"job/cause/repeated-timeout-is-passed-over", "JOB-22", "exceptions timeouts jobs builders",
     repeated_timeout_is_passed_over, NULL,
     "main  cause       second\n"
     "main  suppressed  null\n"},
};
K_CASES(cases);
