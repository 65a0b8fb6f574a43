/* To a safe continuation, a CancellationException is as any other exception. */
#include <case.h>

static k_result suspends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(k_park, f->self));
    return in;
}

static void resumed_twice(void) {
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function(suspends), NULL, k_completion(NULL)));
    k_ref continuation = k_unpark();
    k_resume_with_exception(continuation, k_cancellation("stop"));
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(1))));
    k_log_outcome("third", k_try_resume_with(continuation, k_throw(k_cancellation("other"))));
}

static const k_case cases[] = {
    {"safe/twice/a-cancellation-forgives-nothing", "SAFE-4", "safe", resumed_twice, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"
     "main  second      thrown IllegalStateException#1\n"
     "main  third       thrown IllegalStateException#2\n"},
};
K_CASES(cases);
