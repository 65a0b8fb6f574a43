/* What the handlers get for a value that is lost, for each way in which the job can end. */
#include "shared.h"

static k_result log_handler(k_ref cause) {
    k_log_cause("handler", cause);
    return k_return_unit();
}

static k_result log_arguments(void *key, const k_ref *arguments) {
    k_log_cause("on-cancellation", arguments[0]);
    k_log_value("undelivered", arguments[1]);
    k_log_value("in-context", k_get(arguments[2], key));
    return k_return_unit();
}

static k_result log_completion(k_result result) {
    k_log_ending("completion", result);
    return k_return_unit();
}

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_park, f->self));
    return in;
}

/* The value is null, which a runtime may take for none. */
static void loses_null(void) {
    k_ref job = k_job(NULL);
    k_ref key = k_key();
    k_ref context = k_plus(k_plus(k_element("element", key), job), k_queue_dispatcher("queue"));
    k_ref completion = k_continuation(context, log_completion);
    k_log_result("start", k_start_unintercepted_or_return(k_function(waits), NULL, completion));
    k_ref continuation = k_unpark();
    k_must(k_invoke_on_cancellation(continuation, k_lambda(log_handler)));
    k_gather_events();
    for (const int *step = k_parameters(); *step; step++) {
        if (*step == RESUME)
            k_must(k_resume_on_cancellation(continuation, NULL, k_lambda_with(log_arguments, key)));
        else
            (void)k_complete_exceptionally(job, *step == FAIL_JOB ? k_error("failure") : NULL);
    }
    k_run_all();
    k_log_gathered();
}

static const char all_hear_a_cancellation[] =
    "main  start            suspended\n"
    "main  completion       cancelled\n"
    "main  handler          cancelled\n"
    "main  in-context       element\n"
    "main  on-cancellation  cancelled\n"
    "main  undelivered      null\n";

static const k_case cases[] = {
    {"cancellable/lost/resumed-and-job-fails", "CANCELLABLE-21 CANCELLABLE-22 CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs", loses_null, K_WITH(RESUME, FAIL_JOB),
     all_hear_a_cancellation},
    {"cancellable/lost/resumed-and-job-completes", "CANCELLABLE-21 CANCELLABLE-22 CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs", loses_null,
     K_WITH(RESUME, COMPLETE_JOB), all_hear_a_cancellation},
    {"cancellable/lost/job-fails-and-resumed", "CANCELLABLE-11 CANCELLABLE-17 CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs", loses_null, K_WITH(FAIL_JOB, RESUME),
     all_hear_a_cancellation},
    {"cancellable/lost/job-completes-and-resumed", "CANCELLABLE-11 CANCELLABLE-17 CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs", loses_null,
     K_WITH(COMPLETE_JOB, RESUME), all_hear_a_cancellation},
};
K_CASES(cases);
