/* The words with which Kotlin/JVM refuses a context. */
#include "shared.h"

static k_result returns(k_frame *f, k_result in) {
    (void)f;
    return in;
}

static void refusal(void) {
    k_ref block = k_function(returns, .arity = 1, .restricted = true);
    k_ref completion = k_completion(k_element("a", k_key()));
    k_result started = k_start_unintercepted_or_return(block, NULL, completion);
    k_log_result("start", started);
    if (k_is_thrown(started))
        k_log_message("message", started.handle);
}

static const k_case cases[] = {
    {"frame/restricted/message-of-the-refusal", "FRAME-11", "exceptions context", refusal, NULL,
     "main  start    thrown IllegalArgumentException#1\n"
     "main  message  \"Coroutines with restricted suspension must have EmptyCoroutineContext\"\n"},
};
K_CASES(cases);
