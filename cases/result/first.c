/* Where only the first value counts, null and Unit are not taken for "no value yet". */
#include <case.h>

static k_ref first;

static void try_null_and_unit(void (*trial)(void)) {
    first = NULL;
    trial();
    first = k_unit();
    trial();
}

static k_result resumes_twice(k_ref continuation) {
    k_resume(continuation, first);
    k_log_bool("refused", k_is_thrown(k_try_resume_with(continuation, k_return(k_int(2)))));
    return k_return_unit();
}

static k_result suspends_safely(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(resumes_twice, f->self));
    return in;
}

static k_result suspends_cancellably(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(resumes_twice, f->self));
    return in;
}

static void resume_twice(void) {
    k_ref block = k_function(k_parameter() ? suspends_cancellably : suspends_safely);
    k_log_result("start", k_start_unintercepted_or_return(block, NULL, k_completion(NULL)));
}

static void of_a_continuation(void) {
    try_null_and_unit(resume_twice);
}

static void complete_twice(void) {
    k_ref deferred = k_deferred(NULL);
    k_code selects = k_steps(s_select(k_steps(s_on_await(deferred, k_steps(s_value(k_it))))));
    k_calls("waiting", selects);
    k_log_bool("first", k_complete_with(deferred, k_return(first)));
    k_log_bool("second", k_complete_with(deferred, k_return(k_int(2))));
    k_run_all();
    k_calls("ready", selects);
    k_run_all();
    k_calls("await", k_steps(s_await(deferred)));
    k_run_all();
}

static void of_a_deferred(void) {
    try_null_and_unit(complete_twice);
}

#define RESUMED(value) "main  refused  true\nmain  start  value " value "\n"
#define COMPLETED(value)                                                                           \
    "main  first    true\n"                                                                        \
    "main  second   false\n"                                                                       \
    "main  waiting  value " value                                                                  \
    "\n"                                                                                           \
    "main  ready    value " value                                                                  \
    "\n"                                                                                           \
    "main  await    value " value "\n"

static const k_case cases[] = {
    {"result/first/null-or-unit-uses-up-a-safe-continuation", "SAFE-4 RESULT-2", "safe",
     of_a_continuation, K_WITH(false), RESUMED("null") RESUMED("unit")},
    {"result/first/null-or-unit-uses-up-a-cancellable-continuation", "CANCELLABLE-5 RESULT-2",
     "cancellable", of_a_continuation, K_WITH(true), RESUMED("null") RESUMED("unit")},
    {"result/first/null-or-unit-completes-a-deferred", "JOB-35 JOB-36 SELECT-8",
     "context dispatchers jobs deferred builders select", of_a_deferred, NULL,
     COMPLETED("null") COMPLETED("unit")},
};
K_CASES(cases);
