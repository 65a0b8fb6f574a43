/* Only its own class makes an exception a cancellation: neither its cause nor a superclass does. */
#include "shared.h"

/* A launch under a root Job() throws it. */
static void child_throws(k_ref exception) {
    k_ref parent = k_job(NULL);
    k_ref child = launch_parked(k_plus(parent, k_logging_handler("reported")));
    k_resume_with_exception(k_unpark(), exception);
    watch("cause", child);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void cancellation_caused_by_failure(void) {
    child_throws(k_exception(KCTS_CANCELLATION, "stop", k_error("error")));
}

static void failure_caused_by_cancellation(void) {
    child_throws(k_exception(KCTS_THROWABLE, "error", k_cancellation("stop")));
}

static void illegal_state(void) {
    child_throws(k_exception(KCTS_ILLEGAL_STATE, "error", NULL));
}

static const k_case cases[] = {
    {"job/cancel/caused-by-a-failure-is-no-failure", "JOB-19 JOB-40", "context jobs builders",
     cancellation_caused_by_failure, NULL,
     "main  cause   stop\n"
     "main  parent  active\n"},
    {"job/failure/caused-by-a-cancellation-goes-up", "JOB-18 JOB-41", "context jobs builders",
     failure_caused_by_cancellation, NULL,
     "main  reported  error\n"
     "main  cause     error\n"
     "main  parent    completed,cancelled\n"},
    {"job/failure/illegal-state-goes-up", "JOB-18 JOB-41", "context jobs builders", illegal_state,
     NULL,
     "main  reported  error\n"
     "main  cause     error\n"
     "main  parent    completed,cancelled\n"},
};
K_CASES(cases);
