/* Values whose `equals` lies or throws. */
#include <case.h>

static void resume_parked_with(k_ref value) {
    k_log_result("equals", k_try_equals(value, k_unit()));
    k_must(k_start_coroutine(k_function(k_parks), NULL, k_completion(NULL)));
    k_resume(k_unpark(), value);
}

static void resumed(void) {
    resume_parked_with(k_liar());
    resume_parked_with(k_touchy());
}

static k_result returns_receiver(k_frame *f, k_result in) {
    return k_is_thrown(in) ? in : k_return(k_argument(f, 0));
}

static void start_with_both(k_ref function) {
    k_log_result("start", k_start_unintercepted_or_return(function, k_liar(), k_completion(NULL)));
    k_log_result("start",
                 k_start_unintercepted_or_return(function, k_touchy(), k_completion(NULL)));
}

static void returned(void) {
    start_with_both(
        k_function(returns_receiver, .arity = 1, .kind = (kcts_function_kind)k_parameter()));
}

static k_ref receiver;

static k_result resumes_at_once(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(receiver));
}

static k_result resumes_with_receiver(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(receiver = k_argument(f, 0), k_suspend_coroutine(resumes_at_once, f->self));
    return in;
}

static void resumed_in_the_block(void) {
    start_with_both(k_function(resumes_with_receiver, .arity = 1));
}

static k_result yields_value(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_value(k_argument(f, 0), f->data, f->self));
    return in;
}

static void yield_one(k_ref value) {
    k_ref block = k_function(yields_value, .arity = 1, .restricted = true, .data = value);
    k_log_result("next", k_next(k_iterator(block)));
}

static void yielded(void) {
    yield_one(k_liar());
    yield_one(k_touchy());
}

static const char both_are_returned[] =
    "main  start  value liar\n"
    "main  start  value touchy\n";

static const k_case cases[] = {
    {"result/equals/after-a-suspension", "RESULT-9", "create equality", resumed, NULL,
     "main  equals      value true\n"
     "main  completion  value liar\n"
     "main  equals      thrown compared\n"
     "main  completion  value touchy\n"},
    {"result/equals/returned-by-a-lambda", "RESULT-9", "equality", returned,
     K_WITH(KCTS_STATE_MACHINE), both_are_returned},
    {"result/equals/returned-by-a-reference", "RESULT-9", "equality", returned,
     K_WITH(KCTS_REFERENCE), both_are_returned},
    {"result/equals/resumed-in-the-block", "RESULT-9", "safe equality", resumed_in_the_block, NULL,
     both_are_returned},
    {"result/equals/yielded", "RESULT-9", "sequences equality", yielded, NULL,
     "main  next  value liar\n"
     "main  next  value touchy\n"},
};
K_CASES(cases);
