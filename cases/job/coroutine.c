/* Jobs with a body, which stay cancelling until it ends. */
#include "shared.h"

static void ends_with_body(void) {
    k_ref parent = k_job(NULL);
    k_ref job = async_parked(parent);
    k_log_job_state("job", job);
    k_resume_with(k_unpark(), ending_result());
    k_log_job_state("job", job);
    watch("cause", job);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void cancelling_until_body_ends(void) {
    k_ref job = launch_parked(NULL);
    watch("ended", job);
    start_join(job, k_named("caller", k_job(NULL)));
    k_cancel(job, k_cancellation("stop"));
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
    k_log_outcome("ensure-active", k_ensure_active(job));
    k_cancel(k_lookup("caller"), k_cancellation("give-up"));
    k_resume(k_unpark(), k_unit());
    k_log_job_state("job", job);
}

static void parent_waits_for_body(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_named("child", async_parked(parent));
    end_job(parent);
    k_log_job_state("parent", parent);
    k_log_job_state("child", child);
    k_log_bool("complete", k_complete(parent));
    log_children(parent);
    k_resume(k_unpark(), k_unit());
    watch("cause", parent);
}

static void body_ends_before_child(void) {
    k_ref job = async_parked(NULL);
    k_ref child = async_parked(job);
    k_resume_with(k_unpark(), ending_result());
    k_log_job_state("job", job);
    k_log_job_state("child", child);
    k_resume(k_unpark(), k_unit());
    watch("cause", job);
}

static void attaches_to_cancelling(void) {
    k_ref parent = async_parked(NULL);
    k_cancel(parent, k_cancellation("stop"));
    k_ref child = async_parked(parent);
    k_log_job_state("child", child);
    k_resume(k_unpark(), k_unit());
    k_log_job_state("parent", parent);
    k_resume(k_unpark(), k_unit());
    k_log_job_state("parent", parent);
}

static void failure_does_not_wait(void) {
    k_ref parent = async_parked(NULL);
    k_ref parents_body = k_unpark();
    k_ref child = k_job(parent);
    (void)async_parked(child);
    (void)k_complete_exceptionally(child, k_error("error"));
    k_log_job_state("child", child);
    k_log_job_state("parent", parent);
    k_resume(k_unpark(), k_unit());
    k_log_job_state("parent", parent);
    k_resume(parents_body, k_unit());
    watch("cause", parent);
}

static void late_failure_waits(void) {
    k_ref parent = k_job(NULL);
    k_ref child = async_parked(parent);
    (void)async_parked(child);
    k_cancel(child, k_cancellation("stop"));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log_job_state("parent", parent);
    k_resume(k_unpark(), k_unit());
    watch("cause", parent);
}

static void severed_by_non_cancellable(void) {
    k_ref job = async_parked(k_non_cancellable());
    k_ref other = async_parked(k_non_cancellable());
    k_resume_with_exception(k_unpark(), k_error("error"));
    watch("cause", job);
    k_log_job_state("other", other);
    k_resume(k_unpark(), k_unit());
    k_log_job_state("other", other);
}

static const k_case cases[] = {
    {"job/coroutine/body-returns", "JOB-6", "jobs builders", ends_with_body, K_WITH(COMPLETE),
     "main  job     active\n"
     "main  job     completed\n"
     "main  cause   null\n"
     "main  parent  active\n"},
    {"job/coroutine/body-throws", "JOB-6 JOB-18", "jobs builders", ends_with_body, K_WITH(FAIL),
     "main  job     active\n"
     "main  job     completed,cancelled\n"
     "main  cause   error\n"
     "main  parent  completed,cancelled\n"},
    {"job/coroutine/body-throws-cancellation", "JOB-6 JOB-19", "jobs builders", ends_with_body,
     K_WITH(CANCEL),
     "main  job     active\n"
     "main  job     completed,cancelled\n"
     "main  cause   stop\n"
     "main  parent  active\n"},
    {"job/coroutine/cancelling-until-body-ends", "JOB-1 JOB-6 JOB-26 JOB-33 JOB-48",
     "jobs builders", cancelling_until_body_ends, NULL,
     "main  join           suspended\n"
     "main  job            cancelled\n"
     "main  start          false\n"
     "main  ensure-active  thrown stop  ~JOB-56 any-cancellation\n"
     "main  completion     thrown give-up  ~CANCELLABLE-34 any-cancellation\n"
     "main  ended          stop\n"
     "main  job            completed,cancelled\n"},
    {"job/coroutine/holds-cancelled-parent", "JOB-10 JOB-4 JOB-5 JOB-9", "jobs builders",
     parent_waits_for_body, K_WITH(CANCEL),
     "main  parent    cancelled\n"
     "main  child     cancelled\n"
     "main  complete  false\n"
     "main  child     child\n"
     "main  children  1\n"
     "main  cause     stop\n"},
    {"job/coroutine/holds-failed-parent", "JOB-10 JOB-3 JOB-5 JOB-9", "jobs builders",
     parent_waits_for_body, K_WITH(FAIL),
     "main  parent    cancelled\n"
     "main  child     cancelled\n"
     "main  complete  false\n"
     "main  child     child\n"
     "main  children  1\n"
     "main  cause     error\n"},
    {"job/coroutine/returns-before-its-child", "JOB-6 JOB-10", "jobs builders",
     body_ends_before_child, K_WITH(COMPLETE),
     "main  job    active\n"
     "main  child  active\n"
     "main  cause  null\n"},
    {"job/coroutine/throws-before-its-child", "JOB-6 JOB-10 JOB-15", "jobs builders",
     body_ends_before_child, K_WITH(FAIL),
     "main  job    cancelled\n"
     "main  child  cancelled\n"
     "main  cause  error\n"},
    {"job/attach/to-cancelling", "JOB-11 JOB-10", "jobs builders", attaches_to_cancelling, NULL,
     "main  child   cancelled\n"
     "main  parent  cancelled\n"
     "main  parent  completed,cancelled\n"},
    {"job/failure/goes-up-at-once", "JOB-18 JOB-6", "jobs builders", failure_does_not_wait, NULL,
     "main  child   cancelled\n"
     "main  parent  cancelled\n"
     "main  parent  cancelled\n"
     "main  cause   error\n"},
    {"job/failure/after-cancellation-goes-up-late", "JOB-18 JOB-21", "jobs builders",
     late_failure_waits, NULL,
     "main  parent  active  ~JOB-23 or cancelled\n"
     "main  cause   error\n"},
    {"job/non-cancellable/is-no-parent", "JOB-46", "jobs builders", severed_by_non_cancellable,
     NULL,
     "main  cause  error\n"
     "main  other  active\n"
     "main  other  completed\n"},
};
K_CASES(cases);
