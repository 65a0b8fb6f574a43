/* A job has two continuations, and the handler of the first acts before the second is cancelled. */
#include "shared.h"

static k_result resume_second(k_ref cause) {
    (void)cause;
    return k_try_resume_with(k_unpark(), k_return(k_string("value")));
}

static k_result cancel_again(k_ref cause) {
    (void)cause;
    k_cancel(k_lookup("job"), NULL);
    k_log_continuation_state("second", k_unpark());
    return k_return_unit();
}

static void cancel_with(k_block *handler) {
    k_ref job = k_named("job", k_job(NULL));
    start_cancellable(job, k_park);
    k_must(k_invoke_on_cancellation(k_unpark(), k_lambda(handler)));
    start_cancellable(k_plus(job, k_unconfined()), k_park);
    k_cancel(job, k_cancellation("stop"));
}

static void resumed(void) {
    cancel_with(resume_second);
}

static void cancelled_again(void) {
    cancel_with(cancel_again);
}

static const k_case cases[] = {
    {"cancellable/meanwhile/unconfined-gets-the-value", "CANCELLABLE-33",
     "context cancellable dispatchers jobs", resumed, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  completion  value \"value\"\n"
     "main  completion  thrown stop\n"},
    {"cancellable/meanwhile/second-cancel-visits-nobody", "JOB-14",
     "context cancellable dispatchers jobs", cancelled_again, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  second      active\n"
     "main  completion  thrown stop\n"
     "main  completion  thrown stop\n"},
};
K_CASES(cases);
