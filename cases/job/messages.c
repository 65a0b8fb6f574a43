/* The messages of the CancellationExceptions that jobs make. */
#include "shared.h"

static void log_inactive(const char *kind, k_ref job) {
    k_result result = k_ensure_active(job);
    k_log_message(kind, k_is_thrown(result) ? result.handle : k_error("active"));
}

static void cancelled(void) {
    k_ref jobs[3];
    jobs[0] = k_job(NULL);
    jobs[1] = k_deferred(NULL);
    jobs[2] = launch_parked(NULL);
    for (int i = 0; i < 3; i++) {
        k_cancel(jobs[i], NULL);
        log_inactive("message", jobs[i]);
    }
    k_resume(k_unpark(), k_unit());
}

static void completed(void) {
    k_ref job = k_job(NULL);
    (void)k_complete(job);
    log_inactive("job", job);
    k_ref supervisor = k_supervisor_job(NULL);
    (void)k_complete(supervisor);
    log_inactive("supervisor", supervisor);
    k_ref deferred = k_deferred(NULL);
    (void)k_complete_with(deferred, k_return_unit());
    log_inactive("deferred", deferred);
    k_log_message("late-child", cause_of(k_job(job)));
}

static void failed(void) {
    k_ref job = async_parked(NULL);
    k_ref child = k_job(job);
    (void)k_complete_exceptionally(k_job(job), k_error("error"));
    k_log_message("child", cause_of(child));
    log_inactive("job", job);
    k_log_message("late-child", cause_of(k_job(job)));
    k_resume(k_unpark(), k_unit());
    log_inactive("job", job);
    k_log_message("late-child", cause_of(k_job(job)));
}

static const k_case cases[] = {
    {"job/message/cancelled", "JOB-51", "exceptions jobs deferred builders", cancelled, NULL,
     "main  message  \"Job was cancelled\"\n"
     "main  message  \"Job was cancelled\"\n"
     "main  message  \"StandaloneCoroutine was cancelled\"\n"},
    {"job/message/completed", "JOB-51", "exceptions jobs deferred", completed, NULL,
     "main  job         \"JobImpl has completed normally\"\n"
     "main  supervisor  \"SupervisorJobImpl has completed normally\"\n"
     "main  deferred    \"CompletableDeferredImpl has completed normally\"\n"
     "main  late-child  \"Parent job is Completed\"\n"},
    {"job/message/failed", "JOB-51", "exceptions jobs builders", failed, NULL,
     "main  child       \"Parent job is Cancelling\"\n"
     "main  job         \"DeferredCoroutine is cancelling\"\n"
     "main  late-child  \"Parent job is Cancelling\"\n"
     "main  job         \"DeferredCoroutine was cancelled\"\n"
     "main  late-child  \"Parent job is Cancelled\"\n"},
};
K_CASES(cases);
