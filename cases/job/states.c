/* One Job(), the ways to end it, and ensureActive. */
#include "shared.h"

static void completes(void) {
    k_ref job = k_job(NULL);
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
    k_log_bool("complete", k_complete(job));
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
}

static void fails(void) {
    k_ref job = k_job(NULL);
    k_log_bool("fail", k_complete_exceptionally(job, k_error("error")));
    k_log_job_state("job", job);
}

static void ends_once(void) {
    k_ref job = k_job(NULL);
    end_job(job);
    k_log_bool("complete", k_complete(job));
    k_log_bool("fail", k_complete_exceptionally(job, k_error("late")));
    k_cancel(job, k_cancellation("late-stop"));
    k_log_job_state("job", job);
    watch("cause", job);
}

static void completing_refuses_second_ending(void) {
    k_ref job = k_job(NULL);
    k_ref child = k_job(job);
    k_log_bool("complete", k_complete(job));
    k_log_bool("complete", k_complete(job));
    k_log_bool("fail", k_complete_exceptionally(job, k_error("late")));
    k_log_job_state("job", job);
    k_log_outcome("ensure-active", k_ensure_active(job));
    (void)k_complete(child);
    k_log_job_state("job", job);
}

static void ensures_active(void) {
    k_ref job = k_job(NULL);
    k_log_outcome("ensure-active", k_ensure_active(job));
    end_job(job);
    k_log_outcome("ensure-active", k_ensure_active(job));
}

static void non_cancellable_ignores_calls(void) {
    k_ref job = k_non_cancellable();
    k_ref handle = watch("never", job);
    k_ref child = k_job(job);
    k_cancel(job, k_cancellation("stop"));
    k_log_bool("start", k_start(job));
    k_log_job_state("job", job);
    k_log_job_state("child", child);
    log_children(job);
    start_join(job, NULL);
    k_dispose(handle);
    (void)k_complete(child);
}

static void non_cancellable_stays_active(void) {
    k_ref job = k_non_cancellable();
    k_ref child = k_job(job);
    (void)k_complete_exceptionally(k_job(job), k_error("error"));
    k_log_job_state("job", job);
    k_cancel(job, k_cancellation("stop"));
    k_log_job_state("job", job);
    k_log_job_state("child", child);
    (void)k_complete(child);
}

static const k_case cases[] = {
    {"job/state/completed", "JOB-1 JOB-2 JOB-7", "jobs", completes, NULL,
     "main  job       active\n"
     "main  start     false\n"
     "main  complete  true\n"
     "main  job       completed\n"
     "main  start     false\n"},
    {"job/state/failed", "JOB-1 JOB-3", "jobs", fails, NULL,
     "main  fail  true\n"
     "main  job   completed,cancelled\n"},
    {"job/state/completed-is-final", "JOB-5", "jobs", ends_once, K_WITH(COMPLETE),
     "main  complete  false\n"
     "main  fail      false\n"
     "main  job       completed\n"
     "main  cause     null\n"},
    {"job/state/failed-is-final", "JOB-5 JOB-3", "jobs", ends_once, K_WITH(FAIL),
     "main  complete  false\n"
     "main  fail      false\n"
     "main  job       completed,cancelled\n"
     "main  cause     error\n"},
    {"job/state/cancelled-is-final", "JOB-5 JOB-4", "jobs", ends_once, K_WITH(CANCEL),
     "main  complete  false\n"
     "main  fail      false\n"
     "main  job       completed,cancelled\n"
     "main  cause     stop\n"},
    {"job/state/cancelled-without-cause", "JOB-4", "jobs", ends_once, K_WITH(CANCEL_WITHOUT_CAUSE),
     "main  complete  false\n"
     "main  fail      false\n"
     "main  job       completed,cancelled\n"
     "main  cause     CancellationException#1\n"},
    {"job/state/completing-refuses-second-ending", "JOB-1 JOB-2 JOB-5 JOB-48", "jobs",
     completing_refuses_second_ending, NULL,
     "main  complete       true\n"
     "main  complete       false\n"
     "main  fail           false\n"
     "main  job            active\n"
     "main  ensure-active  returned\n"
     "main  job            completed\n"
     "or ~JOB-52\n"
     "main  complete       true\n"
     "main  complete       false\n"
     "main  fail           true\n"
     "main  job            completed,cancelled\n"
     "main  ensure-active  thrown CancellationException#1\n"
     "main  job            completed,cancelled\n"},
    {"job/ensure-active/completed", "JOB-48", "jobs", ensures_active, K_WITH(COMPLETE),
     "main  ensure-active  returned\n"
     "main  ensure-active  thrown CancellationException#1\n"},
    {"job/ensure-active/cancelled", "JOB-48", "jobs", ensures_active, K_WITH(CANCEL),
     "main  ensure-active  returned\n"
     "main  ensure-active  thrown stop  ~JOB-56 any-cancellation\n"},
    {"job/non-cancellable/ignores-calls", "JOB-47", "jobs", non_cancellable_ignores_calls, NULL,
     "main  start     false\n"
     "main  job       active\n"
     "main  child     active\n"
     "main  children  0\n"
     "main  join      thrown Throwable#1\n"},
    {"job/non-cancellable/is-always-active", "JOB-55", "jobs", non_cancellable_stays_active, NULL,
     "main  job    active\n"
     "main  job    active\n"
     "main  child  active\n"},
};
K_CASES(cases);
