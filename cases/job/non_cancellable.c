/* withContext(NonCancellable) { gate.await() }, in a coroutine whose job is cancelled. */
#include "shared.h"

static k_result awaits_gate(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_await(k_lookup("gate"), f->self));
    k_log_result("inside", in);
    return in;
}

static k_result shields(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_with_context(k_non_cancellable(), k_scope_block(awaits_gate), f->self));
    return in;
}

static void start_shielded(k_ref caller) {
    (void)k_named("gate", k_deferred(NULL));
    k_ref function = k_function(shields);
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(caller)));
}

static void cancelled_before(void) {
    k_ref caller = k_job(NULL);
    k_cancel(caller, k_cancellation("give-up"));
    start_shielded(caller);
    (void)k_complete_with(k_lookup("gate"), ending_result());
}

static void cancelled_meanwhile(void) {
    k_ref caller = k_job(NULL);
    start_shielded(caller);
    k_cancel(caller, k_cancellation("give-up"));
    k_log("cancelled");
    (void)k_complete_with(k_lookup("gate"), ending_result());
}

static const k_case cases[] = {
    {"job/non-cancellable/suspends-after-cancellation", "JOB-45", "jobs deferred builders",
     cancelled_before, K_WITH(COMPLETE),
     "main  start       suspended\n"
     "main  inside      value \"value\"\n"
     "main  completion  value \"value\"\n"},
    {"job/non-cancellable/fails-after-cancellation", "JOB-45", "jobs deferred builders",
     cancelled_before, K_WITH(FAIL),
     "main  start       suspended\n"
     "main  inside      thrown error\n"
     "main  completion  thrown error\n"},
    {"job/non-cancellable/outlasts-cancellation", "JOB-45", "jobs deferred builders",
     cancelled_meanwhile, K_WITH(COMPLETE),
     "main  start       suspended\n"
     "main  cancelled\n"
     "main  inside      value \"value\"\n"
     "main  completion  value \"value\"\n"},
};
K_CASES(cases);
