/* As kinds.c, for the standard library's third form of the unintercepted start. */
#include "shared.h"

static k_result tail_call(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_suspend_unintercepted_or_return(intercept_park, caller);
}

static void with_parameter(void) {
    k_ref function = k_function(NULL, .frameless = tail_call, .kind = KCTS_REFERENCE, .arity = 2);
    k_ref completion = k_completion(intercept_logging());
    k_log_result("start",
                 k_start_with_parameter(function, k_string("r"), k_string("p"), completion));
    k_resume(k_unpark(), k_int(7));
}

static const k_case cases[] = {
    {"intercept/or-return/reference-with-parameter", "INTERCEPT-11 START-14",
     "start-with-parameter interception", with_parameter, NULL,
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 7\n"
     "main  release     object#1\n"
     "main  completion  value 7\n"},
};
K_CASES(cases);
