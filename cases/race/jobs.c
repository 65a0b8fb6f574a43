/* Races on jobs that have no coroutine of their own. */
#include "shared.h"

static k_ref job, exception;
static bool rival_won;

static void cancel_job(void) {
    k_cancel(job, exception);
}

static void complete_job(void) {
    (void)k_complete(job);
}

static void fail_job(void) {
    rival_won = k_complete_exceptionally(job, exception);
}

static void suspend_while_cancelled(void) {
    job = k_job(NULL);
    exception = k_cancellation("stop");
    k_ref block = suspending(CANCELLABLE, k_park);
    k_start_rival(cancel_job);
    k_result started = start_racer(job, block);
    k_join_rival();
    k_log_result("start", started);
}

static void end_two_children(void) {
    k_ref parent = k_job(NULL);
    k_ref first = k_job(parent);
    job = k_job(parent);
    (void)k_invoke_on_completion(parent, k_logger("parent-completed"));
    (void)k_complete(parent);
    k_start_rival(complete_job);
    (void)k_complete(first);
    k_join_rival();
}

static void attach_while_cancelled(void) {
    job = k_job(NULL);
    exception = k_cancellation("stop");
    k_start_rival(cancel_job);
    k_ref child = k_job(job);
    k_join_rival();
    k_log_job_state("child", child);
    k_log_job_state("parent", job);
}

static void complete_twice(void) {
    job = k_job(NULL);
    exception = k_error("error");
    (void)k_invoke_on_completion(job, k_logger("handler"));
    k_start_rival(fail_job);
    bool won = k_complete(job);
    k_join_rival();
    k_log_bool("complete", won);
    k_log_bool("fail", rival_won);
}

static void install_while_completing(void) {
    job = k_job(NULL);
    exception = k_error("error");
    k_start_rival(fail_job);
    (void)k_invoke_on_completion(job, k_logger("handler"));
    k_join_rival();
}

static void complete_parent_and_child(void) {
    k_ref parent = k_job(NULL);
    job = k_job(parent);
    (void)k_invoke_on_completion(parent, k_logger("parent-completed"));
    k_start_rival(complete_job);
    (void)k_complete(parent);
    k_join_rival();
}

static void dispose_while_completing(void) {
    job = k_job(NULL);
    k_ref handle = k_invoke_on_completion(job, k_logger("disposed"));
    (void)k_invoke_on_completion(job, k_logger("other"));
    k_start_rival(complete_job);
    k_dispose(handle);
    k_join_rival();
}

static void cancel_against_suspension(void) {
    k_race(suspend_while_cancelled);
}

static void child_against_child(void) {
    k_race(end_two_children);
}

static void new_child_against_cancel(void) {
    k_race(attach_while_cancelled);
}

static void complete_against_fail(void) {
    k_race(complete_twice);
}

static void handler_against_completion(void) {
    k_race(install_while_completing);
}

static void child_against_parent(void) {
    k_race(complete_parent_and_child);
}

static void dispose_against_completion(void) {
    k_race(dispose_while_completing);
}

static const k_case cases[] = {
    {"race/jobs/cancel-against-suspension", "RACE-4", "threads cancellable jobs",
     cancel_against_suspension, NULL,
     "main     start       thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or\n"
     "thread1  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main     start       suspended\n"},
    {"race/jobs/child-against-child", "RACE-9", "threads jobs", child_against_child, NULL,
     "main     parent-completed  null\n"
     "or\n"
     "thread1  parent-completed  null\n"},
    {"race/jobs/new-child-against-cancel", "RACE-10", "threads jobs", new_child_against_cancel,
     NULL,
     "main  child   completed,cancelled\n"
     "main  parent  completed,cancelled\n"},
    {"race/jobs/complete-against-fail", "RACE-11", "threads jobs", complete_against_fail, NULL,
     "main     handler   null\n"
     "main     complete  true\n"
     "main     fail      false\n"
     "or\n"
     "thread1  handler   error\n"
     "main     complete  false\n"
     "main     fail      true\n"},
    {"race/jobs/handler-against-completion", "RACE-12", "threads jobs", handler_against_completion,
     NULL,
     "main     handler  error\n"
     "or\n"
     "thread1  handler  error\n"},
    {"race/jobs/child-against-parent", "RACE-9", "threads jobs", child_against_parent, NULL,
     "main     parent-completed  null\n"
     "or\n"
     "thread1  parent-completed  null\n"},
    {"race/jobs/dispose-against-completion", "RACE-14", "threads jobs", dispose_against_completion,
     NULL,
     "thread1  other     null\n"
     "or\n"
     "thread1  disposed  null  ~JOB-29 later 1\n"
     "thread1  other     null\n"},
};
K_RACES(cases);
