/* CompletableDeferred and await. */
#include "shared.h"

static void gives_result(void) {
    k_ref deferred = k_deferred(NULL);
    start_await(deferred, NULL);
    k_log_bool("complete", k_complete_with(deferred, ending_result()));
    k_log_bool("complete", k_complete_with(deferred, k_return(k_string("late"))));
    k_log_job_state("deferred", deferred);
    start_await(deferred, NULL);
    start_await(deferred, NULL);
}

static void gives_null(void) {
    k_ref deferred = k_deferred(NULL);
    start_await(deferred, NULL);
    start_await(deferred, NULL);
    k_log_bool("complete", k_complete_with(deferred, k_return(NULL)));
    k_log_bool("complete", k_complete_with(deferred, k_throw(k_error("late"))));
    start_await(deferred, NULL);
}

static void gives_exception_as_value(void) {
    k_ref deferred = k_deferred(NULL);
    (void)k_complete_with(deferred, k_return(k_error("error")));
    k_log_job_state("deferred", deferred);
    start_await(deferred, NULL);
}

static void cancelled(void) {
    k_ref deferred = k_deferred(NULL);
    k_ref caller = k_job(NULL);
    start_await(deferred, caller);
    k_cancel(deferred, k_cancellation("stop"));
    k_log_bool("complete", k_complete_with(deferred, k_return(k_string("late"))));
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static void value_waits_for_child(void) {
    k_ref deferred = k_deferred(NULL);
    k_ref child = k_job(deferred);
    k_log_bool("complete", k_complete_with(deferred, k_return(k_string("value"))));
    start_await(deferred, NULL);
    end_job(child);
}

static void cancelled_by_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred = k_deferred(parent);
    (void)k_complete_exceptionally(parent, k_error("error"));
    start_await(deferred, NULL);
}

static void caller_cancelled(void) {
    k_ref deferred = k_deferred(NULL);
    k_ref caller = k_job(NULL);
    start_await(deferred, caller);
    k_cancel(caller, k_cancellation("stop"));
    k_log_job_state("deferred", deferred);
    k_log_bool("complete", k_complete_with(deferred, k_return(k_string("value"))));
    start_await(deferred, NULL);
}

static void caller_cancelled_before(void) {
    k_ref deferred = k_deferred(NULL);
    k_ref caller = k_job(NULL);
    k_cancel(caller, k_cancellation("give-up"));
    start_await(deferred, caller);
    (void)k_complete_with(deferred, ending_result());
    start_await(deferred, caller);
}

static void parent_awaits_failing_child(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred = k_deferred(parent);
    start_await(deferred, parent);
    (void)k_complete_with(deferred, k_throw(k_error("error")));
    watch("parent-cause", parent);
}

static const k_case cases[] = {
    {"job/await/value", "JOB-35 JOB-36", "jobs deferred", gives_result, K_WITH(COMPLETE),
     "main  await       suspended\n"
     "main  completion  value \"value\"\n"
     "main  complete    true\n"
     "main  complete    false\n"
     "main  deferred    completed\n"
     "main  await       value \"value\"\n"
     "main  await       value \"value\"\n"},
    {"job/await/failure", "JOB-35 JOB-36", "jobs deferred", gives_result, K_WITH(FAIL),
     "main  await       suspended\n"
     "main  completion  thrown error\n"
     "main  complete    true\n"
     "main  complete    false\n"
     "main  deferred    completed,cancelled\n"
     "main  await       thrown error\n"
     "main  await       thrown error\n"},
    {"job/await/null", "JOB-35 JOB-36", "deferred", gives_null, NULL,
     "main  await       suspended\n"
     "main  await       suspended\n"
     "main  completion  value null\n"
     "main  completion  value null\n"
     "main  complete    true\n"
     "main  complete    false\n"
     "main  await       value null\n"},
    {"job/await/exception-as-value", "JOB-35 JOB-36", "jobs deferred", gives_exception_as_value,
     NULL,
     "main  deferred  completed\n"
     "main  await     value error\n"},
    {"job/await/cancelled", "JOB-35 JOB-36", "jobs deferred", cancelled, NULL,
     "main  await       suspended\n"
     "main  completion  thrown stop\n"
     "main  complete    false\n"
     "main  caller      active\n"},
    {"job/await/value-waits-for-child", "JOB-35", "jobs deferred", value_waits_for_child,
     K_WITH(COMPLETE),
     "main  complete    true\n"
     "main  await       suspended\n"
     "main  completion  value \"value\"\n"},
    {"job/await/child-failure-replaces-value", "JOB-35 JOB-18", "jobs deferred",
     value_waits_for_child, K_WITH(FAIL),
     "main  complete    true\n"
     "main  await       suspended\n"
     "main  completion  thrown error\n"},
    {"job/await/cancelled-by-failed-parent", "JOB-35 JOB-16", "jobs deferred", cancelled_by_parent,
     NULL, "main  await  thrown CancellationException#1\n"},
    {"job/await/caller-cancelled-meanwhile", "JOB-37", "jobs deferred", caller_cancelled, NULL,
     "main  await       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  deferred    active\n"
     "main  complete    true\n"
     "main  await       value \"value\"\n"},
    {"job/await/cancelled-caller-gets-ready-value", "JOB-38", "jobs deferred",
     caller_cancelled_before, K_WITH(COMPLETE),
     "main  await  thrown give-up\n"
     "main  await  value \"value\"\n"},
    {"job/await/cancelled-caller-gets-ready-failure", "JOB-38", "jobs deferred",
     caller_cancelled_before, K_WITH(FAIL),
     "main  await  thrown give-up\n"
     "main  await  thrown error\n"},
    {"job/await/parent-of-failing-child", "JOB-37 JOB-18", "jobs deferred",
     parent_awaits_failing_child, NULL,
     "main  await         suspended\n"
     "main  completion    thrown error  ~JOB-38 or thrown *CancellationException#*\n"
     "main  parent-cause  error\n"},
};
K_CASES(cases);
