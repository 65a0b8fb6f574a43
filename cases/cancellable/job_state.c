/* A call under a job that has already ended, or that only waits for a child. */
#include "shared.h"

static k_result log_handler(k_ref cause) {
    k_log_cause("handler", cause);
    return k_return_unit();
}

static k_result install(k_ref continuation) {
    return k_invoke_on_cancellation(continuation, k_lambda(log_handler));
}

static k_result logs_its_call(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(install, f->self));
    k_log_ending("call", in);
    return k_return_unit();
}

static k_result rethrow(k_result result) {
    return result;
}

static void call_under(k_ref job) {
    k_ref completion = k_continuation(k_plus(job, k_queue_dispatcher("queue")), rethrow);
    k_must(k_start_coroutine(k_function(logs_its_call), NULL, completion));
    k_run_all();
}

static void under_ended_jobs(void) {
    k_ref cancelled = k_job(NULL);
    k_cancel(cancelled, NULL);
    call_under(cancelled);
    k_ref failed = k_job(NULL);
    (void)k_complete_exceptionally(failed, k_error("failure"));
    call_under(failed);
    k_ref completed = k_job(NULL);
    (void)k_complete(completed);
    call_under(completed);
}

/* The first call begins before the job's `complete`, and the second after it. */
static void under_completing_job(void) {
    k_ref job = k_job(NULL);
    k_ref child = k_job(job);
    k_ref context = k_plus(job, k_queue_dispatcher("queue"));
    start_cancellable(context, k_park);
    (void)k_complete(job);
    k_resume(k_unpark(), k_string("first"));
    k_run_all();
    start_cancellable(context, k_park);
    k_run_all();
    k_log("child-completes");
    (void)k_complete(child);
    k_run_all();
}

static const k_case cases[] = {
    {"cancellable/job/ended-job-still-calls-the-handler", "CANCELLABLE-17 CANCELLABLE-40",
     "create context cancellable dispatchers jobs", under_ended_jobs, NULL,
     "main  handler  cancelled  ~CANCELLABLE-14 later 1\n"
     "main  call     cancelled\n"
     "main  handler  cancelled  ~CANCELLABLE-14 later 1\n"
     "main  call     cancelled\n"
     "main  handler  cancelled  ~CANCELLABLE-14 later 1\n"
     "main  call     cancelled\n"},
    {"cancellable/job/completing-job-cancels-nothing", "CANCELLABLE-17",
     "context cancellable dispatchers jobs", under_completing_job, NULL,
     "main  start            suspended\n"
     "main  completion       value \"first\"\n"
     "main  start            suspended\n"
     "main  child-completes\n"
     "main  completion       thrown CancellationException#1\n"},
};
K_CASES(cases);
