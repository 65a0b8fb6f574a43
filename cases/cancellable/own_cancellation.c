/* A CancellationException that the owner gives to a continuation counts as any exception does. */
#include "shared.h"

#define QUEUED(first, second, outcome)                                                             \
    "main  start  suspended\n"                                                                     \
    "main  " first                                                                                 \
    "\n"                                                                                           \
    "main  " second                                                                                \
    "\n"                                                                                           \
    "main  run\n"                                                                                  \
    "main  completion  " outcome "\n"

#define NEEDS "context cancellable dispatchers jobs"

static const k_case cases[] = {
    {"cancellable/own-cancellation/resumed-before-the-job-is-cancelled", "CANCELLABLE-23", NEEDS,
     queued_under_job, K_WITH(FAIL_WITH_OWN, CANCEL_JOB, RUN),
     QUEUED("resume  returned", "job-cancelled", "thrown own")},
    {"cancellable/own-cancellation/resumed-after-the-job-is-cancelled", "CANCELLABLE-23", NEEDS,
     queued_under_job, K_WITH(CANCEL_JOB, FAIL_WITH_OWN, RUN),
     QUEUED("job-cancelled", "resume  returned", "thrown stop  ~CANCELLABLE-34 any-cancellation")},
    {"cancellable/own-cancellation/cancelled-before-the-job-is", "CANCELLABLE-23", NEEDS,
     queued_under_job, K_WITH(CANCEL_WITH_OWN, CANCEL_JOB, RUN),
     QUEUED("cancel  true", "job-cancelled", "thrown own")},
    {"cancellable/own-cancellation/resumed-inside-the-block", "CANCELLABLE-23", "cancellable jobs",
     in_block_under_job, K_WITH(FAIL_WITH_OWN, CANCEL_JOB),
     "main  resume  returned\n"
     "main  job-cancelled\n"
     "main  start   thrown own\n"},
    {"cancellable/own-cancellation/forgives-no-second-resume", "CANCELLABLE-5",
     "cancellable dispatchers", on_queue, K_WITH(FAIL_WITH_OWN, RESUME, RUN),
     QUEUED("resume  returned", "resume  thrown IllegalStateException#1", "thrown own")},
    {"cancellable/own-cancellation/is-refused-as-a-second-resume", "CANCELLABLE-5",
     "cancellable dispatchers", on_queue, K_WITH(RESUME, FAIL_WITH_OWN, RUN),
     QUEUED("resume  returned", "resume  thrown IllegalStateException#1", "value \"first\"")},
};
K_CASES(cases);
