/* A second resume throws, whenever it comes, and the first result stands. */
#include "shared.h"

static void resume_again(k_ref continuation) {
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(2))));
}

static k_result value_then_exception(k_ref continuation) {
    k_resume(continuation, k_int(1));
    k_log_outcome("second", k_try_resume_with(continuation, k_throw(k_error("boom"))));
    return k_return_unit();
}

static k_result exception_then_value(k_ref continuation) {
    k_resume_with_exception(continuation, k_error("boom"));
    resume_again(continuation);
    return k_return_unit();
}

static void inside_block(void) {
    safe_start(k_parameter() ? exception_then_value : value_then_exception, k_completion(NULL));
}

static k_result resumes_and_parks(k_ref continuation) {
    k_resume(continuation, k_int(1));
    return k_park(continuation);
}

static void after_direct_return(void) {
    safe_start(resumes_and_parks, k_completion(NULL));
    resume_again(k_unpark());
}

static k_result completion_resumes_again(k_result result) {
    k_log_result("completion", result);
    resume_again(k_lookup("continuation"));
    return k_return_unit();
}

static void during_first(void) {
    safe_start(k_park, k_continuation(NULL, completion_resumes_again));
    k_resume(k_named("continuation", k_unpark()), k_int(1));
}

static k_result suspends_twice(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_coroutine(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_log_result("call", in);
        f->label = 2;
        in = k_suspend_coroutine(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void at_next_suspension(void) {
    k_log_result("start", k_start_unintercepted_or_return(k_function(suspends_twice), NULL,
                                                          k_completion(NULL)));
    k_ref stale = k_unpark();
    k_resume(stale, k_int(1));
    resume_again(stale);
    k_resume(k_unpark(), k_int(3));
}

static const k_case cases[] = {
    {"safe/twice/inside-block-value-stands", "SAFE-4", "safe", inside_block, K_WITH(false),
     "main  second  thrown IllegalStateException#1\n"
     "main  call    value 1\n"
     "main  start   value \"done\"\n"},
    {"safe/twice/inside-block-exception-stands", "SAFE-4", "safe", inside_block, K_WITH(true),
     "main  second  thrown IllegalStateException#1\n"
     "main  call    thrown boom\n"
     "main  start   value \"done\"\n"},
    {"safe/twice/after-a-direct-return", "SAFE-4", "safe", after_direct_return, NULL,
     "main  call    value 1\n"
     "main  start   value \"done\"\n"
     "main  second  thrown IllegalStateException#1\n"},
    {"safe/twice/during-the-first-resume", "SAFE-4", "safe", during_first, NULL,
     "main  start       suspended\n"
     "main  call        value 1\n"
     "main  completion  value \"done\"\n"
     "main  second      thrown IllegalStateException#1\n"},
    {"safe/twice/does-not-end-the-next-suspension", "SAFE-1 SAFE-4", "safe", at_next_suspension,
     NULL,
     "main  start       suspended\n"
     "main  call        value 1\n"
     "main  second      thrown IllegalStateException#1\n"
     "main  completion  value 3\n"},
};
K_CASES(cases);
