/* Children that come while their parent is ending. */
#include "shared.h"

static void fails_under_a_cancelling_parent(void) {
    k_ref parent = k_named("parent", async_parked(k_logging_handler("reported")));
    k_cancel(parent, NULL);
    k_ref child = launch_parked(k_plus(parent, k_logging_handler("reported")));
    k_log_value("its-parent", k_parent(child));
    k_resume(k_unpark(), k_unit());
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log_value("cause", cause_of(parent));
}

static k_result start_a_child(void *data, const k_ref *arguments) {
    (void)data;
    k_ref failed = k_get(arguments[0], k_job_key());
    k_log_value("its-parent", k_parent(launch_parked(failed)));
    return k_return_unit();
}

static void in_the_report_after_a_child(void) {
    k_ref parent = launch_parked(k_exception_handler(k_lambda_with(start_a_child, NULL)));
    (void)launch_parked(parent);
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_resume(k_unpark(), k_unit());
    k_log_job_state("parent", parent);
    k_resume(k_unpark(), k_unit());
}

#define NEEDS "context jobs builders job-helpers"

static const k_case cases[] = {
    {"job/latecomers/failure-reaches-a-cancelling-parent", "JOB-9 JOB-18 JOB-21 AWAIT-11", NEEDS,
     fails_under_a_cancelling_parent, NULL,
     "main  its-parent  parent\n"
     "main  cause       error\n"},
    {"job/latecomers/too-late-for-a-parent-that-has-waited", "JOB-42", NEEDS,
     in_the_report_after_a_child, NULL,
     "main  its-parent  null\n"
     "main  parent      completed,cancelled\n"},
};
K_CASES(cases);
