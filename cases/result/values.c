/* A value goes into a coroutine and comes out as it was, whatever it looks like. */
#include "shared.h"

#include <limits.h>

static void integers(void) {
    result_pass_through(k_return(k_int(0)));
    result_pass_through(k_return(k_int(-1)));
    result_pass_through(k_return(k_int(INT_MAX)));
}

static void object(void) {
    result_pass_through(k_return(k_named("object", k_completion(NULL))));
}

static void null_and_unit(void) {
    result_pass_through(k_return(NULL));
    result_pass_through(k_return_unit());
}

static void exception_resumed(void) {
    result_pass_through(k_return(k_error("boom")));
}

static k_result returns_receiver(k_frame *f, k_result in) {
    (void)in;
    return k_return(k_argument(f, 0));
}

static void return_at_once(k_ref value) {
    k_ref block = k_function(returns_receiver, .arity = 1);
    k_log_result("start", k_start_unintercepted_or_return(block, value, k_completion(NULL)));
}

static void exception_returned(void) {
    return_at_once(k_error("boom"));
}

static void marker_lookalikes(void) {
    return_at_once(NULL);
    return_at_once(k_unit());
    return_at_once(k_bool(false));
    return_at_once(k_int(0));
    return_at_once(k_string("COROUTINE_SUSPENDED"));
}

static const k_case cases[] = {
    {"result/value/integers-arrive-unchanged", "RESULT-1", "core", integers, NULL,
     "main  resumed     value 0\n"
     "main  completion  value 0\n"
     "main  resumed     value -1\n"
     "main  completion  value -1\n"
     "main  resumed     value 2147483647\n"
     "main  completion  value 2147483647\n"},
    {"result/value/object-keeps-its-identity", "RESULT-1", "core", object, NULL,
     "main  resumed     value object\n"
     "main  completion  value object\n"},
    {"result/value/null-and-unit-are-two-values", "RESULT-2", "core", null_and_unit, NULL,
     "main  resumed     value null\n"
     "main  completion  value null\n"
     "main  resumed     value unit\n"
     "main  completion  value unit\n"},
    {"result/value/exception-resumed-as-value", "RESULT-3", "core", exception_resumed, NULL,
     "main  resumed     value boom\n"
     "main  completion  value boom\n"},
    {"result/value/exception-returned-as-value", "RESULT-3", "core", exception_returned, NULL,
     "main  start  value boom\n"},
    {"result/marker/no-value-is-taken-for-it", "RESULT-4", "core", marker_lookalikes, NULL,
     "main  start  value null\n"
     "main  start  value unit\n"
     "main  start  value false\n"
     "main  start  value 0\n"
     "main  start  value \"COROUTINE_SUSPENDED\"\n"},
};
K_CASES(cases);
