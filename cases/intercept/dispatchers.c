/* What goes past an interceptor goes past every kind of dispatcher too. */
#include "shared.h"

static k_result resumes_at_once(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(k_int(1)));
}

static k_result parks_past_the_wrapper(k_ref continuation) {
    k_must(k_intercepted(continuation));
    return k_park(continuation);
}

static k_result callee(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(parks_past_the_wrapper, f->self));
    k_log_result("callee", in);
    return in;
}

static k_result caller(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_coroutine(resumes_at_once, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_log_result("at-once", in);
        f->label = 2;
        in = k_call(callee, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        k_log_result("caller", in);
        return in;
    default:
        return k_impossible_label();
    }
}

static void run_on(k_ref dispatcher) {
    intercept_start(k_function(caller), dispatcher);
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return(k_int(2))));
}

static void on_queue(void) {
    run_on(k_queue_dispatcher("queue"));
}

static void on_unconfined(void) {
    run_on(k_unconfined());
}

static k_result runs_on_own_dispatcher(k_frame *f, k_result in) {
    if (k_is_thrown(in))
        return in;
    run_on(k_get(k_context_of(f->self), k_interceptor_key()));
    return k_return_unit();
}

static k_result ignores(k_result result) {
    (void)result;
    return k_return_unit();
}

static void inside_a_task_of(k_ref dispatcher) {
    k_ref completion = k_continuation(dispatcher, ignores);
    k_must(k_start_coroutine(k_function(runs_on_own_dispatcher), NULL, completion));
}

static void in_unconfined_loop(void) {
    inside_a_task_of(k_unconfined());
}

static void where_none_is_needed(void) {
    inside_a_task_of(k_dispatcher(k_never, k_throws, "dispatched"));
}

static const char in_place[] =
    "main  at-once     value 1\n"
    "main  start       suspended\n"
    "main  callee      value 2\n"
    "main  caller      value 2\n"
    "main  completion  value 2\n"
    "main  resume      returned\n";

static const k_case cases[] = {
    {"intercept/bypass/queue", "INTERCEPT-6 INTERCEPT-10 SAFE-7", "safe interception dispatchers",
     on_queue, NULL, in_place},
    {"intercept/bypass/unconfined", "INTERCEPT-6 INTERCEPT-10 SAFE-7",
     "safe interception dispatchers", on_unconfined, NULL, in_place},
    {"intercept/bypass/unconfined-in-its-loop", "INTERCEPT-6 INTERCEPT-10 SAFE-7",
     "create safe context interception dispatchers", in_unconfined_loop, NULL, in_place},
    {"intercept/bypass/dispatcher-that-is-not-needed", "INTERCEPT-6 INTERCEPT-10 SAFE-7",
     "create safe context interception dispatchers", where_none_is_needed, NULL, in_place},
};
K_CASES(cases);
