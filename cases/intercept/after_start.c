/*
 * A coroutine that startCoroutine began, and that then suspends. The continuation that began it
 * need not be the one that suspends, so these logs do not say how many wrappers there are.
 */
#include "shared.h"

static void only_the_start_is_intercepted(void) {
    k_must(k_start_coroutine(k_function(k_parks), NULL, k_completion(intercept_logging())));
    k_log("started");
    k_resume(k_unpark(), k_int(7));
}

static k_result tail_call(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_suspend_unintercepted_or_return(intercept_park, caller);
}

static k_result wrap_quietly(k_ref frame) {
    return k_return(k_wrapper(frame, intercept_pass_on));
}

static void without_a_frame(void) {
    k_ref function = k_function(NULL, .frameless = tail_call, .kind = KCTS_REFERENCE,
                                .arity = (size_t)k_parameter());
    k_ref completion = k_completion(k_interceptor(wrap_quietly, k_ignore));
    k_must(k_start_coroutine(function, k_string("receiver"), completion));
    k_resume(k_unpark(), k_int(7));
}

static const char both_through_a_wrapper[] =
    "main  wrapper     value unit\n"
    "main  wrapper     value 7\n"
    "main  completion  value 7\n";

static const k_case cases[] = {
    {"intercept/start/wrapper-is-released-after-a-suspension", "INTERCEPT-6 INTERCEPT-10",
     "create interception", only_the_start_is_intercepted, NULL,
     "main  intercept   object#1\n"
     "main  wrapper     value unit\n"
     "main  started\n"
     "main  release     object#1  ~INTERCEPT-18 optional ~INTERCEPT-18 earlier 1 ~INTERCEPT-17 later 1\n"
     "main  completion  value 7\n"},
    {"intercept/start/tail-call-resumes-through-a-wrapper", "INTERCEPT-11", "create interception",
     without_a_frame, NULL, both_through_a_wrapper},
    {"intercept/start/tail-call-with-receiver-resumes-through-a-wrapper", "INTERCEPT-11",
     "create interception", without_a_frame, K_WITH(1), both_through_a_wrapper},
};
K_CASES(cases);
