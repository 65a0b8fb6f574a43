/* An onCancellation that throws, and one that follows a handler that threw. */
#include "shared.h"

static void inside_resume(void) {
    k_ref continuation = suspend_with_reporting();
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_log_outcome("resume",
                  k_resume_on_cancellation(continuation, k_string("resource"), k_thrower("error")));
    k_run_all();
}

static void both_at_dispatch(void) {
    k_ref continuation = suspend_with_reporting();
    k_must(k_invoke_on_cancellation(continuation, k_thrower("error")));
    k_must(k_resume_on_cancellation(continuation, k_string("resource"), k_thrower("error")));
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_run_all();
}

static const k_case cases[] = {
    {"cancellable/resource/throws-inside-resume", "CANCELLABLE-16",
     "exceptions context cancellable on-cancellation dispatchers jobs", inside_resume, NULL,
     "main  start           suspended\n"
     "main  reported-cause  error\n"
     "main  resume          returned\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"cancellable/resource/both-handlers-throw-at-dispatch", "CANCELLABLE-16",
     "exceptions context cancellable on-cancellation dispatchers jobs", both_at_dispatch, NULL,
     "main  start           suspended\n"
     "main  reported-cause  error  ~CANCELLABLE-41 later 2\n"
     "main  reported-cause  error  ~CANCELLABLE-41 later 2\n"
     "main  completion      thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_CASES(cases);
