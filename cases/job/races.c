/* Two threads on one tree. Only the main thread logs, once both have finished. */
#include "shared.h"

static k_ref job, body, exception;

static void complete(void) {
    (void)k_complete(job);
}

static void attach_while_completing(void) {
    job = k_job(NULL);
    k_start_rival(complete);
    k_ref child = k_job(job);
    k_join_rival();
    k_log_job_state("job", job);
    k_log_job_state("child", child);
    (void)k_complete(child);
    k_log_job_state("job", job);
}

static void fail_body(void) {
    k_resume_with_exception(body, exception);
}

static void fail_two_children(void) {
    job = k_job(NULL);
    (void)async_parked(job);
    (void)async_parked(job);
    k_ref own_body = k_unpark();
    k_ref own_exception = k_error("one");
    body = k_unpark();
    exception = k_error("other");
    k_start_rival(fail_body);
    k_resume_with_exception(own_body, own_exception);
    k_join_rival();
    k_log_value("cause", cause_of(job));
    log_suppressed(cause_of(job));
}

static void complete_or_attach(void) {
    k_race(attach_while_completing);
}

static void two_failures(void) {
    k_race(fail_two_children);
}

static const k_case cases[] = {
    {"job/race/complete-and-attach", "JOB-50 JOB-12", "threads jobs", complete_or_attach, NULL,
     "main  job    active\n"
     "main  child  active\n"
     "main  job    completed\n"
     "or\n"
     "main  job    completed\n"
     "main  child  completed,cancelled\n"
     "main  job    completed\n"},
    {"job/race/two-failures", "JOB-50 JOB-20", "exceptions threads jobs builders", two_failures,
     NULL,
     "main  cause       one\n"
     "main  suppressed  other\n"
     "main  suppressed  null\n"
     "or\n"
     "main  cause       other\n"
     "main  suppressed  one\n"
     "main  suppressed  null\n"},
};
K_RACES(cases);
