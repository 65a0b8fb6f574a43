/* A completion that throws, under each call that can continue its coroutine in place. */
#include "shared.h"

static k_result throws(k_result result) {
    k_log_result("completion", result);
    return k_throw(k_error("boom"));
}

/* It joins its receiver, if it has one. */
static k_result waits(k_frame *f, k_result in) {
    k_ref joined = k_argument(f, 0);
    K_SUSPEND_ONCE(joined ? k_join(joined, f->self) : k_suspend_cancellable(k_park, f->self));
    return k_is_thrown(in) ? in : k_return_unit();
}

static void start(k_ref context, k_ref joined) {
    k_ref completion = k_continuation(context, throws);
    k_log_result("start",
                 k_start_unintercepted_or_return(k_scope_block(waits), joined, completion));
}

static void log_cause(k_result outcome) {
    k_log_value("thrown-cause", k_is_thrown(outcome) ? k_cause(outcome.handle) : NULL);
}

static void resumed(void) {
    start(NULL, NULL);
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return_unit()));
}

static void cancelled(void) {
    start(NULL, NULL);
    k_log_outcome("cancel", K_TRY(cancellable, cancel(k_unpark(), k_cancellation("stop"))));
}

static void job_cancelled(void) {
    k_ref job = k_job(NULL);
    start(job, NULL);
    log_cause(K_TRY(jobs, cancel(job, k_cancellation("stop"))));
}

static void joined_job_completes(void) {
    k_ref job = k_job(NULL);
    start(NULL, job);
    log_cause(K_TRY(jobs, complete(job, NULL)));
}

static void coroutine_ends(void) {
    k_ref job = k_launch(reporting_handler(), KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
    start(job, NULL);
    k_resume_with_exception(k_unpark(), k_cancellation("stop"));
    k_log_job_state("job", job);
}

static const k_case cases[] = {
    {"cancellable/completion-throws/to-the-resumer", "CANCELLABLE-32", "cancellable", resumed, NULL,
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  resume      thrown boom\n"},
    {"cancellable/completion-throws/to-the-canceller", "CANCELLABLE-32", "cancellable", cancelled,
     NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"
     "main  cancel      thrown boom\n"},
    {"cancellable/completion-throws/wrapped-by-a-cancelling-job", "CANCELLABLE-32 JOB-30",
     "exceptions cancellable jobs", job_cancelled, NULL,
     "main  start         suspended\n"
     "main  completion    thrown stop\n"
     "main  thrown-cause  boom\n"},
    {"cancellable/completion-throws/wrapped-by-a-joined-job", "CANCELLABLE-32 JOB-30",
     "exceptions jobs", joined_job_completes, NULL,
     "main  start         suspended\n"
     "main  completion    value unit\n"
     "main  thrown-cause  boom\n"},
    {"cancellable/completion-throws/reported-once-by-a-coroutine", "CANCELLABLE-32 JOB-31",
     "exceptions cancellable jobs builders", coroutine_ends, NULL,
     "main  start           suspended\n"
     "main  completion      thrown stop\n"
     "main  reported-cause  boom\n"
     "main  job             completed,cancelled\n"},
};
K_CASES(cases);
