/* Late handlers get the cause of the continuation, whatever has become of its job since. */
#include "shared.h"

#define LOG(job_ends)                                                                              \
    "main  start            suspended\n"                                                           \
    "main  cancel           true\n"                                                                \
    "main  run\n"                                                                                  \
    "main  completion       thrown cause\n" job_ends                                               \
    "main  handler          cause\n"                                                               \
    "main  install          returned\n"                                                            \
    "main  on-cancellation  cause\n"                                                               \
    "main  undelivered      \"resource\"\n"                                                        \
    "main  resume           returned\n"

#define NEEDS "context cancellable on-cancellation dispatchers jobs"

static const k_case cases[] = {
    {"cancellable/own-cause/after-the-job-is-cancelled", "CANCELLABLE-11 CANCELLABLE-27", NEEDS,
     queued_under_job, K_WITH(CANCEL, RUN, CANCEL_JOB, INSTALL, RESUME_RESOURCE),
     LOG("main  job-cancelled\n")},
    {"cancellable/own-cause/after-the-job-has-failed", "CANCELLABLE-11 CANCELLABLE-27", NEEDS,
     queued_under_job, K_WITH(CANCEL, RUN, FAIL_JOB, INSTALL, RESUME_RESOURCE),
     LOG("main  job-failed  true\n")},
    {"cancellable/own-cause/after-the-job-has-completed", "CANCELLABLE-11 CANCELLABLE-27", NEEDS,
     queued_under_job, K_WITH(CANCEL, RUN, COMPLETE_JOB, INSTALL, RESUME_RESOURCE),
     LOG("main  job-completed  true\n")},
};
K_CASES(cases);
