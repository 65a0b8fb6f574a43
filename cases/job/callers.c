/* join and await, by the state of the caller and of the job at the call. */
#include "shared.h"

static void wait_for(k_ref deferred, k_ref context) {
    (k_parameter() == JOIN ? start_join : start_await)(deferred, context);
}

static void caller_completes(void) {
    k_ref deferred = k_deferred(NULL), caller = k_job(NULL);
    wait_for(deferred, k_plus(caller, k_queue_dispatcher("queue")));
    (void)k_complete(caller);
    k_run_all();
    k_log_job_state("deferred", deferred);
    k_cancel(deferred, NULL);
    k_run_all();
}

static void already_complete(void) {
    k_ref done = k_deferred(NULL), failed = k_deferred(NULL);
    (void)k_complete_with(done, k_return(k_int(1)));
    (void)k_complete_with(failed, k_throw(k_error("error")));
    wait_for(done, k_queue_dispatcher("queue"));
    wait_for(failed, k_queue_dispatcher("queue"));
    k_run_all();
}

static void cancelled_caller_of_lazy_job(void) {
    k_ref caller = k_job(NULL);
    k_ref job = k_async(k_queue_dispatcher("queue"), KCTS_START_LAZY, logging_block());
    k_cancel(caller, k_cancellation("stop"));
    wait_for(job, caller);
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"job/join/caller-completes-meanwhile", "JOB-33", "context dispatchers jobs deferred",
     caller_completes, K_WITH(JOIN),
     "main  join        suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  deferred    active\n"},
    {"job/await/caller-completes-meanwhile", "JOB-37", "context dispatchers jobs deferred",
     caller_completes, K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  deferred    active\n"},
    {"job/join/complete-job-needs-no-dispatch", "JOB-58", "dispatchers jobs deferred",
     already_complete, K_WITH(JOIN),
     "main  join  value unit\n"
     "main  join  value unit\n"},
    {"job/await/complete-deferred-needs-no-dispatch", "JOB-36", "dispatchers deferred",
     already_complete, K_WITH(AWAIT),
     "main  await  value 1\n"
     "main  await  thrown error\n"},
    {"job/new/join-by-a-cancelled-caller", "JOB-33", "dispatchers jobs builders",
     cancelled_caller_of_lazy_job, K_WITH(JOIN),
     "main  join  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  body  ~JOB-57 optional\n"},
    {"job/new/await-by-a-cancelled-caller", "JOB-37", "dispatchers jobs deferred builders",
     cancelled_caller_of_lazy_job, K_WITH(AWAIT),
     "main  await  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  body   ~JOB-57 optional\n"},
};
K_CASES(cases);
