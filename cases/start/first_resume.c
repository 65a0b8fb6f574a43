/* A created coroutine waits with its own receiver, and its first resume can be a failure. */
#include "shared.h"

static k_ref create_raw(k_ref function, k_ref receiver) {
    return k_must(k_create_coroutine_unintercepted(function, receiver, k_completion(NULL)));
}

static void two_instances(void) {
    k_ref function = start_function(start_returns_one);
    k_ref first = create_raw(function, k_string("a"));
    k_ref second = create_raw(function, k_string("b"));
    k_resume(second, k_unit());
    k_resume(first, k_unit());
}

static void raw_fails(void) {
    k_ref coroutine = create_raw(start_function(start_returns_one), NULL);
    k_log_outcome("resume", k_try_resume_with(coroutine, k_throw(k_error("boom"))));
}

static void safe_fails(void) {
    k_ref function = start_function(start_returns_one);
    k_ref coroutine = k_must(k_create_coroutine(function, NULL, k_completion(NULL)));
    k_log_outcome("resume", k_try_resume_with(coroutine, k_throw(k_error("boom"))));
    k_log_outcome("resume", k_try_resume_with(coroutine, k_return_unit()));
}

static const k_case cases[] = {
    {"start/create-unintercepted/lambda/each-call-is-a-new-coroutine", "START-17", "create",
     two_instances, K_WITH(LAMBDA, RECEIVER),
     "main  receiver    \"b\"\n"
     "main  completion  value 1\n"
     "main  receiver    \"a\"\n"
     "main  completion  value 1\n"},
    {"start/create-unintercepted/reference/each-call-is-a-new-coroutine", "START-17", "create",
     two_instances, K_WITH(REFERENCE, RECEIVER),
     "main  receiver    \"b\"\n"
     "main  completion  value 1\n"
     "main  receiver    \"a\"\n"
     "main  completion  value 1\n"},
    {"start/create-unintercepted/lambda/failed-start-skips-the-body", "START-18", "create",
     raw_fails, K_WITH(LAMBDA),
     "main  completion  thrown boom\n"
     "main  resume      returned\n"},
    {"start/create-unintercepted/reference/failed-start-skips-the-body", "START-18", "create",
     raw_fails, K_WITH(REFERENCE),
     "main  completion  thrown boom\n"
     "main  resume      returned\n"},
    {"start/create/failed-start-counts-as-the-resume", "START-9 START-18", "create", safe_fails,
     K_WITH(LAMBDA),
     "main  completion  thrown boom\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"},
};
K_CASES(cases);
