/* A value is on its way to a coroutine, in a dispatcher's queue, when its job is cancelled. */
#include "shared.h"

static k_result returns_payload(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : k_return(lifetime_payload());
}

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        f->n ? k_with_context(k_queue_dispatcher("other"), k_scope_block(returns_payload), f->self)
             : k_suspend_cancellable(k_park, f->self));
    return in;
}

static k_result count_frames(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    k_log_int("on-cancellation", k_live_frames());
    return k_return_unit();
}

static void from_resume(void) {
    k_ref job = k_job(NULL);
    lifetime_start(k_function(waits), k_plus(job, lifetime_parking_dispatcher()));
    k_ref continuation = k_unpark();
    k_must(k_resume_on_cancellation(continuation, lifetime_payload(),
                                    k_lambda_with(count_frames, NULL)));
    k_cancel(job, NULL);
    k_must(k_run(lifetime_hold_only(k_unpark())));
    lifetime_hold_only(NULL);
}

static void from_with_context(void) {
    k_ref job = k_job(NULL);
    lifetime_start(k_function(waits, .n = true), k_plus(job, k_queue_dispatcher("queue")));
    k_run_next();
    k_cancel(job, k_cancellation("stop"));
    k_run_all();
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/withheld/lives-until-on-cancellation-returns", "LIFETIME-6",
     "context destructors cancellable on-cancellation dispatchers jobs", from_resume, NULL,
     "main  start            suspended\n"
     "main  frames           2  ~CANCELLABLE-41 or 1\n"
     "main  on-cancellation  2  ~CANCELLABLE-41 earlier 1\n"
     "main  completion       thrown CancellationException#1\n"
     "main  frames           0\n"},
    {"lifetime/withheld/value-of-with-context-is-freed", "LIFETIME-6",
     "context destructors dispatchers jobs builders", from_with_context, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  frames      0\n"},
};
K_CASES(cases);
