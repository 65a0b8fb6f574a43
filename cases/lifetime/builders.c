/* What the job of a launch or an async still holds when it has completed. */
#include "shared.h"

static k_result returns_payload(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    return k_return(lifetime_payload());
}

static k_ref completed_async(k_ref context) {
    k_ref deferred = k_async(context, KCTS_START_DEFAULT, k_scope_block(returns_payload));
    k_resume(k_unpark(), k_unit());
    k_log_job_state("async", deferred);
    return deferred;
}

static void result_only(void) {
    lifetime_hold_only(completed_async(k_unconfined()));
    lifetime_hold_only(NULL);
}

static void completed_child(void) {
    k_ref parent = k_job(NULL);
    completed_async(k_plus(parent, k_unconfined()));
    k_complete(lifetime_hold_only(parent));
}

static void lazy_and_cancelled(void) {
    k_ref job = k_launch(k_unconfined(), KCTS_START_LAZY, k_scope_block(returns_payload));
    k_cancel(job, NULL);
    k_log_job_state("launch", job);
    lifetime_hold_only(job);
}

static const k_case cases[] = {
    {"lifetime/job/deferred-holds-its-result-and-no-frame", "LIFETIME-13",
     "destructors dispatchers jobs builders", result_only, NULL,
     "main  async   completed\n"
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/job/forgets-a-completed-child", "LIFETIME-13",
     "context destructors dispatchers jobs builders", completed_child, NULL,
     "main  async   completed\n"
     "main  frames  0\n"},
    {"lifetime/job/lazy-and-cancelled-holds-no-frame", "LIFETIME-13",
     "destructors dispatchers jobs builders", lazy_and_cancelled, NULL,
     "main  launch  completed,cancelled\n"
     "main  frames  0\n"},
};
K_CASES(cases);
