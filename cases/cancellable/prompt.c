/* Prompt cancellation: each order of a resume, the end of the job, and the dispatch. */
#include "shared.h"

static void suspends_under_cancelled_job(void) {
    k_ref job = k_job(NULL);
    k_cancel(job, k_cancellation("stop"));
    start_cancellable(k_plus(job, k_queue_dispatcher("queue")), k_ignore);
    k_run_all();
}

static const k_case cases[] = {
    {"cancellable/prompt/resume-run-cancel", "CANCELLABLE-12",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(INSTALL, RESUME, RUN, CANCEL_JOB),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  resume         returned\n"
     "main  run\n"
     "main  completion     value \"first\"\n"
     "main  job-cancelled\n"},
    {"cancellable/prompt/resume-cancel-run", "CANCELLABLE-21",
     "context cancellable dispatchers jobs", queued_under_job, K_WITH(RESUME, CANCEL_JOB, RUN),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/prompt/cancel-resume-run", "CANCELLABLE-17 CANCELLABLE-11",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(INSTALL, CANCEL_JOB, RESUME, RUN),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-cancelled\n"
     "main  resume         returned\n"
     "main  run\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/prompt/completed-job-gets-no-value", "CANCELLABLE-21",
     "context cancellable dispatchers jobs", queued_under_job, K_WITH(RESUME, COMPLETE_JOB, RUN),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-completed  true\n"
     "main  run\n"
     "main  completion     thrown CancellationException#1\n"},
    {"cancellable/prompt/handler-runs-at-dispatch", "CANCELLABLE-22",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(INSTALL, RESUME, CANCEL_JOB, RUN),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 earlier 2  ~CANCELLABLE-41 later 1\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/prompt/handler-installed-while-queued", "CANCELLABLE-22",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(RESUME, CANCEL_JOB, INSTALL, RUN),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  install        returned\n"
     "main  run\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 earlier 2  ~CANCELLABLE-41 later 1\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/prompt/handler-installed-after-dispatch", "CANCELLABLE-22",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(RESUME, CANCEL_JOB, RUN, INSTALL),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  handler        stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  install        returned\n"},
    {"cancellable/prompt/exception-then-cancel", "CANCELLABLE-23 CANCELLABLE-12",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(INSTALL, FAIL, CANCEL_JOB, RUN),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion     thrown error\n"},
    {"cancellable/prompt/cancel-then-exception", "CANCELLABLE-23",
     "context cancellable dispatchers jobs", queued_under_job, K_WITH(CANCEL_JOB, FAIL, RUN),
     "main  start          suspended\n"
     "main  job-cancelled\n"
     "main  resume         returned\n"
     "main  run\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/prompt/own-cause-then-job", "CANCELLABLE-23 CANCELLABLE-11",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(INSTALL, CANCEL, CANCEL_JOB, RUN),
     "main  start          suspended\n"
     "main  install        returned\n"
     "main  handler        cause\n"
     "main  cancel         true\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion     thrown cause\n"},
    {"cancellable/prompt/withheld-value-reads-as-resumed", "CANCELLABLE-24 CANCELLABLE-5",
     "context cancellable dispatchers jobs", queued_under_job,
     K_WITH(RESUME, CANCEL_JOB, RUN, STATE, RESUME_AGAIN),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  state          completed\n"
     "main  resume         thrown IllegalStateException#1\n"},
    {"cancellable/prompt/cancelled-job-does-not-wait", "CANCELLABLE-17",
     "context cancellable dispatchers jobs", suspends_under_cancelled_job, NULL,
     "main  start       thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~CANCELLABLE-19\n"
     "main  start       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_CASES(cases);
