/* An unconfined coroutine takes the steps, so that what it resumes may wait in the event loop. */
#include "shared.h"

static k_result takes_steps(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : take_steps(k_unpark());
}

static k_result rethrow(k_result result) {
    return result;
}

static void in_event_loop(void) {
    start_cancellable(k_plus(k_named("job", k_job(NULL)), k_unconfined()), k_park);
    k_ref completion = k_continuation(k_unconfined(), rethrow);
    k_must(k_start_coroutine(k_function(takes_steps), NULL, completion));
}

static const k_case cases[] = {
    {"cancellable/unconfined/withheld-value-goes-to-the-handlers",
     "CANCELLABLE-27 CANCELLABLE-22 DISPATCH-13",
     "create context cancellable on-cancellation dispatchers jobs", in_event_loop,
     K_WITH(INSTALL, RESUME_RESOURCE, CANCEL_JOB),
     "main  start            suspended\n"
     "main  install          returned\n"
     "main  resume           returned\n"
     "main  job-cancelled\n"
     "main  handler          stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-28 later 2  ~CANCELLABLE-41 earlier 1  ~CANCELLABLE-41 later 3\n"
     "main  on-cancellation  stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 earlier 2  ~CANCELLABLE-41 later 2\n"
     "main  undelivered      \"resource\"  ~CANCELLABLE-41 earlier 3  ~CANCELLABLE-41 later 1\n"
     "main  completion       thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  start            suspended\n"
     "main  install          returned\n"
     "main  completion       value \"resource\"\n"
     "main  resume           returned\n"
     "main  job-cancelled\n"},
    {"cancellable/unconfined/exception-then-cancel", "CANCELLABLE-23",
     "create context cancellable dispatchers jobs", in_event_loop, K_WITH(FAIL, CANCEL_JOB),
     "main  start          suspended\n"
     "main  resume         returned\n"
     "main  job-cancelled\n"
     "main  completion     thrown error  ~DISPATCH-12 earlier 2\n"},
};
K_CASES(cases);
