/* For contrast: suspendCoroutine, under a job that is cancelled. */
#include "shared.h"

static k_result suspends_plainly(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(k_park, f->self));
    return in;
}

static void beside_a_cancellable_one(void) {
    k_ref job = k_job(NULL);
    k_ref context = k_plus(job, k_queue_dispatcher("queue"));
    k_ref plain = k_function(suspends_plainly);
    k_log_result("start", k_start_unintercepted_or_return(plain, NULL, k_completion(context)));
    start_cancellable(context, k_park);
    k_cancel(job, k_cancellation("stop"));
    k_run_all();
    k_log("resume-both");
    k_resume(k_unpark(), k_string("plain"));
    k_resume(k_unpark(), k_string("cancellable"));
    k_run_all();
}

static const k_case cases[] = {
    {"cancellable/plain/suspend-coroutine-ignores-the-job", "CANCELLABLE-20",
     "safe context cancellable dispatchers jobs", beside_a_cancellable_one, NULL,
     "main  start        suspended\n"
     "main  start        suspended\n"
     "main  completion   thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  resume-both\n"
     "main  completion   value \"plain\"\n"},
};
K_CASES(cases);
