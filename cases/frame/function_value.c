/* A suspend function calls a function value. A row's parameter is the kind of function. */
#include "shared.h"

static k_result logs_arguments(k_frame *f, k_result in) {
    (void)in;
    for (int i = 0; i < f->n; i++)
        k_log_value("argument", k_argument(f, (size_t)i));
    return k_return(k_int(f->n));
}

static k_ref function_of(k_body *body, int arity) {
    return k_function(body, .kind = (kcts_function_kind)k_parameter(), .arity = (size_t)arity,
                      .n = arity);
}

static k_result call(k_ref function, k_frame *f) {
    return k_call_function(function, k_string("a"), k_string("b"), k_string("c"), f->self);
}

static k_result calls_each_arity(k_frame *f, k_result in) {
    if (f->label == 0) {
        f->label = 1;
        for (int arity = 0; arity <= 3; arity++)
            k_log_result("call", call(function_of(logs_arguments, arity), f));
    }
    return in;
}

static void each_arity(void) {
    start(calls_each_arity, k_completion(NULL));
}

static k_result gives_last_argument_later(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    return k_return(k_argument(f, 2));
}

static k_result calls_one_that_suspends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(call(function_of(gives_last_argument_later, 3), f));
    k_log_result("call", in);
    return k_return(k_string("done"));
}

static void suspends(void) {
    start(calls_one_that_suspends, k_completion(NULL));
    k_resume(k_unpark(), k_int(0));
}

static const char each_arity_log[] =
    "main  call      value 0\n"
    "main  argument  \"a\"\n"
    "main  call      value 1\n"
    "main  argument  \"a\"\n"
    "main  argument  \"b\"\n"
    "main  call      value 2\n"
    "main  argument  \"a\"\n"
    "main  argument  \"b\"\n"
    "main  argument  \"c\"\n"
    "main  call      value 3\n"
    "main  start     value unit\n";

static const k_case cases[] = {
    {"frame/function-value/lambda-of-each-arity", "FRAME-12", "invoke", each_arity,
     K_WITH(KCTS_STATE_MACHINE), each_arity_log},
    {"frame/function-value/reference-of-each-arity", "FRAME-12", "invoke", each_arity,
     K_WITH(KCTS_REFERENCE), each_arity_log},
    {"frame/function-value/lambda-suspends", "FRAME-12", "invoke", suspends,
     K_WITH(KCTS_STATE_MACHINE),
     "main  start       suspended\n"
     "main  call        value \"c\"\n"
     "main  completion  value \"done\"\n"},
};
K_CASES(cases);
