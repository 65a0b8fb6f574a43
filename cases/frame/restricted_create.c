/* A restricted lambda refuses a context as its frame is made, so the completion hears nothing. */
#include "shared.h"

static k_result logs(k_frame *f, k_result in) {
    (void)f;
    k_log("block");
    return in;
}

static k_ref restricted_block(void) {
    return k_function(logs, .arity = 1, .restricted = true);
}

static k_ref completion_with_context(void) {
    return k_completion(k_element("a", k_key()));
}

static void create_unintercepted(void) {
    k_log_outcome("create", k_create_coroutine_unintercepted(restricted_block(), NULL,
                                                             completion_with_context()));
}

static void start_coroutine(void) {
    k_log_outcome("start", k_start_coroutine(restricted_block(), NULL, completion_with_context()));
}

static const k_case cases[] = {
    {"frame/restricted/create-unintercepted-refuses-a-context", "INTERCEPT-12", "create context",
     create_unintercepted, NULL, "main  create  thrown IllegalArgumentException#1\n"},
    {"frame/restricted/start-coroutine-refuses-a-context", "INTERCEPT-12", "create context",
     start_coroutine, NULL, "main  start  thrown IllegalArgumentException#1\n"},
};
K_CASES(cases);
