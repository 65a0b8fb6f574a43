/* The runtime's own objects are values like any other. */
#include <case.h>

static k_result resumes_with_itself(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(k_named("safe", continuation)));
}

static k_result resumes_with_exception_as_value(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(k_error("boom")));
}

static k_result calls_suspend_coroutine(k_frame *f, k_result in) {
    k_block *block = k_parameter() ? resumes_with_itself : resumes_with_exception_as_value;
    K_SUSPEND_ONCE(k_suspend_coroutine(block, f->self));
    return in;
}

static void resumed_in_the_block(void) {
    k_log_result("start", k_start_unintercepted_or_return(k_function(calls_suspend_coroutine), NULL,
                                                          k_completion(NULL)));
}

static k_result yields_element(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_value(k_argument(f, 0), f->data, f->self));
    return in;
}

static k_ref generator_of(k_ref element) {
    return k_iterator(k_function(yields_element, .arity = 1, .restricted = true, .data = element));
}

static void yielded(void) {
    k_ref inner = generator_of(k_error("boom"));
    k_log_result("exception", k_next(inner));
    k_log_result("iterator", k_next(generator_of(k_named("inner", inner))));
}

static const k_case cases[] = {
    {"result/value/exception-resumed-in-the-block", "RESULT-3", "safe", resumed_in_the_block,
     K_WITH(false), "main  start  value boom\n"},
    {"result/value/continuation-resumed-with-itself", "RESULT-1", "safe", resumed_in_the_block,
     K_WITH(true), "main  start  value safe\n"},
    {"result/value/exception-and-iterator-are-yielded", "SEQUENCE-2 RESULT-3", "sequences", yielded,
     NULL,
     "main  exception  value boom\n"
     "main  iterator   value inner\n"},
};
K_CASES(cases);
