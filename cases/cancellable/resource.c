/*
 * resume(value, onCancellation): the value goes to the coroutine or to the handler, never to both.
 */
#include "shared.h"

static k_result log_job_of_context(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("job-in-context", k_get(arguments[2], k_job_key()));
    return k_return_unit();
}

static void gets_the_context(void) {
    k_ref job = k_named("job", k_job(NULL));
    start_cancellable(job, k_park);
    k_cancel(job, k_cancellation("stop"));
    k_must(k_resume_on_cancellation(k_unpark(), k_string("resource"),
                                    k_lambda_with(log_job_of_context, NULL)));
}

static const k_case cases[] = {
    {"cancellable/resource/delivered", "CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs", queued_under_job,
     K_WITH(RESUME_RESOURCE, RUN, CANCEL_JOB),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  run\n"
     "main  completion     value \"resource\"\n"
     "main  job-cancelled\n"},
    {"cancellable/resource/cancelled-before", "CANCELLABLE-27",
     "cancellable on-cancellation dispatchers", on_queue, K_WITH(CANCEL, RESUME_RESOURCE, RUN),
     "main  start            suspended\n"
     "main  cancel           true\n"
     "main  on-cancellation  cause\n"
     "main  undelivered      \"resource\"\n"
     "main  resume           returned\n"
     "main  run\n"
     "main  completion       thrown cause\n"},
    {"cancellable/resource/cancelled-before-without-cause", "CANCELLABLE-27",
     "cancellable on-cancellation", suspended, K_WITH(CANCEL_WITHOUT_CAUSE, RESUME_RESOURCE),
     "main  start            suspended\n"
     "main  completion       thrown CancellationException#1\n"
     "main  cancel           true\n"
     "main  on-cancellation  CancellationException#1  ~CANCELLABLE-36 any-cancellation\n"
     "main  undelivered      \"resource\"\n"
     "main  resume           returned\n"},
    {"cancellable/resource/withheld-at-dispatch", "CANCELLABLE-27 CANCELLABLE-22",
     "context cancellable on-cancellation dispatchers jobs", queued_under_job,
     K_WITH(RESUME_RESOURCE, CANCEL_JOB, RUN),
     "main  start            suspended\n"
     "main  resume           returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  on-cancellation  stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 earlier 2  ~CANCELLABLE-41 later 2\n"
     "main  undelivered      \"resource\"  ~CANCELLABLE-41 earlier 3  ~CANCELLABLE-41 later 1\n"
     "main  completion       thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/resource/handler-then-on-cancellation-then-throw",
     "CANCELLABLE-22 CANCELLABLE-27", "context cancellable on-cancellation dispatchers jobs",
     queued_under_job, K_WITH(INSTALL, RESUME_RESOURCE, CANCEL_JOB, RUN),
     "main  start            suspended\n"
     "main  install          returned\n"
     "main  resume           returned\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  handler          stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-28 later 2  ~CANCELLABLE-41 earlier 2  ~CANCELLABLE-41 later 3\n"
     "main  on-cancellation  stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 earlier 3  ~CANCELLABLE-41 later 2\n"
     "main  undelivered      \"resource\"  ~CANCELLABLE-41 earlier 4  ~CANCELLABLE-41 later 1\n"
     "main  completion       thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/resource/withheld-inside-block", "CANCELLABLE-22 CANCELLABLE-27",
     "cancellable on-cancellation jobs", in_block_under_job,
     K_WITH(RESUME_RESOURCE, INSTALL, CANCEL_JOB),
     "main  resume           returned\n"
     "main  install          returned\n"
     "main  job-cancelled    ~CANCELLABLE-41 later 3\n"
     "main  handler          stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-28 later 2\n"
     "main  on-cancellation  stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  undelivered      \"resource\"\n"
     "main  start            thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~CANCELLABLE-25\n"
     "main  resume           returned\n"
     "main  install          returned\n"
     "main  job-cancelled\n"
     "main  start            value \"resource\"\n"},
    {"cancellable/resource/refused-after-resume", "CANCELLABLE-5",
     "context cancellable on-cancellation dispatchers jobs", queued_under_job,
     K_WITH(RESUME, RESUME_RESOURCE, CANCEL_JOB, RUN),
     "main  start            suspended\n"
     "main  resume           returned\n"
     "main  on-cancellation  any  ~CANCELLABLE-29 extra  ~CANCELLABLE-29 or *\n"
     "main  undelivered      \"resource\"  ~CANCELLABLE-29 extra\n"
     "main  resume           thrown IllegalStateException#1  ~CANCELLABLE-29 or thrown IllegalStateException#*\n"
     "main  job-cancelled\n"
     "main  run\n"
     "main  completion       thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/resource/refused-after-ignored-resume", "CANCELLABLE-29",
     "cancellable on-cancellation", suspended, K_WITH(CANCEL, RESUME, RESUME_RESOURCE),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"},
    {"cancellable/resource/gets-the-context", "CANCELLABLE-27",
     "context cancellable on-cancellation jobs", gets_the_context, NULL,
     "main  start           suspended\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-in-context  job\n"},
    {"cancellable/resource/delivered-despite-a-late-cancel", "CANCELLABLE-8 CANCELLABLE-27",
     "cancellable on-cancellation dispatchers", on_queue,
     K_WITH(INSTALL, RESUME_RESOURCE, CANCEL, STATE, RUN),
     "main  start       suspended\n"
     "main  install     returned\n"
     "main  resume      returned\n"
     "main  cancel      false\n"
     "main  state       completed\n"
     "main  run\n"
     "main  completion  value \"resource\"\n"},
    {"cancellable/resource/cancelled-inside-block", "CANCELLABLE-27 CANCELLABLE-3",
     "cancellable on-cancellation", in_block, K_WITH(CANCEL, RESUME_RESOURCE),
     "main  cancel           true\n"
     "main  on-cancellation  cause\n"
     "main  undelivered      \"resource\"\n"
     "main  resume           returned\n"
     "main  start            thrown cause\n"},
};
K_CASES(cases);
