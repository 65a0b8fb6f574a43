/* Job.join. */
#include "shared.h"

static void waits_for_end(void) {
    k_ref job = k_job(NULL);
    k_ref caller = k_job(NULL);
    start_join(job, caller);
    end_job(job);
    start_join(job, caller);
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static void waits_for_children(void) {
    k_ref job = k_job(NULL);
    k_ref child = k_job(job);
    start_join(job, NULL);
    (void)k_complete(job);
    start_join(job, NULL);
    (void)k_complete(child);
}

static void caller_cancelled_meanwhile(void) {
    k_ref job = k_job(NULL);
    k_ref caller = k_job(NULL);
    start_join(job, caller);
    k_cancel(caller, k_cancellation("stop"));
    k_log_job_state("job", job);
    k_log_bool("complete", k_complete(job));
}

static void caller_cancelled_before(void) {
    k_ref job = k_job(NULL);
    k_ref caller = k_job(NULL);
    k_cancel(caller, k_cancellation("stop"));
    start_join(job, caller);
    (void)k_complete(job);
    start_join(job, caller);
}

static void caller_completed_before(void) {
    k_ref job = k_job(NULL);
    k_ref caller = k_job(NULL);
    (void)k_complete(job);
    (void)k_complete(caller);
    start_join(job, caller);
}

static void parent_joins_failing_child(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    start_join(child, parent);
    (void)k_complete_exceptionally(child, k_error("error"));
}

/* The child is cancelled first, and that resumes the caller before its own turn comes. */
static void resumed_during_cancellation(void) {
    k_ref parent = k_job(NULL);
    start_join(k_job(parent), parent);
    watch("younger", k_job(parent));
    k_cancel(parent, k_cancellation("stop"));
}

static const k_case cases[] = {
    {"job/join/completed", "JOB-32", "jobs", waits_for_end, K_WITH(COMPLETE),
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  join        value unit\n"
     "main  caller      active\n"},
    {"job/join/failed", "JOB-32", "jobs", waits_for_end, K_WITH(FAIL),
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  join        value unit\n"
     "main  caller      active\n"},
    {"job/join/cancelled", "JOB-32", "jobs", waits_for_end, K_WITH(CANCEL),
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  join        value unit\n"
     "main  caller      active\n"},
    {"job/join/waits-for-children", "JOB-32", "jobs", waits_for_children, NULL,
     "main  join        suspended\n"
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  completion  value unit\n"},
    {"job/join/caller-cancelled-meanwhile", "JOB-33", "jobs", caller_cancelled_meanwhile, NULL,
     "main  join        suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job         active\n"
     "main  complete    true\n"},
    {"job/join/caller-cancelled-before", "JOB-33", "jobs", caller_cancelled_before, NULL,
     "main  join  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  join  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"job/join/caller-completed-before", "JOB-33", "jobs", caller_completed_before, NULL,
     "main  join  thrown CancellationException#1\n"},
    {"job/join/parent-of-failing-child", "JOB-33", "jobs", parent_joins_failing_child, NULL,
     "main  join        suspended\n"
     "main  completion  thrown CancellationException#1\n"},
    {"job/join/resumed-during-cancellation", "JOB-14 CANCELLABLE-26", "jobs",
     resumed_during_cancellation, NULL,
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  younger     stop\n"},
};
K_CASES(cases);
