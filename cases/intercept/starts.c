/* Which ways to start go through the interceptor, for each kind of function. */
#include "shared.h"

static k_result frameless(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    (void)caller;
    k_log("block");
    return k_return(k_string("done"));
}

/* A row's parameters are a kind of function, and perhaps this arity. */
enum {
    RECEIVER = 1
};

static k_ref function(void) {
    kcts_function_kind kind = (kcts_function_kind)k_parameter();
    size_t arity = (size_t)k_parameters()[1];
    if (kind == KCTS_STATE_MACHINE)
        return k_function(intercept_returns_done, .arity = arity);
    return k_function(NULL, .frameless = frameless, .kind = kind, .arity = arity);
}

static k_ref completion(void) {
    return k_completion(intercept_logging());
}

static void start(void) {
    k_must(k_start_coroutine(function(), k_string("receiver"), completion()));
}

static void create(void) {
    k_resume(k_must(k_create_coroutine(function(), k_string("receiver"), completion())), k_unit());
}

static void unintercepted(void) {
    k_resume(k_must(k_create_coroutine_unintercepted(function(), NULL, completion())), k_unit());
}

static void intercepted_by_hand(void) {
    k_ref coroutine = k_must(k_create_coroutine_unintercepted(function(), NULL, completion()));
    k_resume(k_must(k_intercepted(coroutine)), k_unit());
}

static void or_return(void) {
    intercept_start(function(), intercept_logging());
}

static const char through_wrapper[] =
    "main  intercept   object#1\n"
    "main  wrapper     value unit\n"
    "main  block\n"
    "main  release     object#1  ~INTERCEPT-17 later\n"
    "main  completion  value \"done\"\n";

static const k_case cases[] = {
    {"intercept/or-return/start-itself-is-not-intercepted", "INTERCEPT-10", "interception",
     or_return, K_WITH(KCTS_STATE_MACHINE),
     "main  block\n"
     "main  start  value \"done\"\n"},
    {"intercept/create-unintercepted/lambda", "INTERCEPT-6 INTERCEPT-10", "create interception",
     unintercepted, K_WITH(KCTS_STATE_MACHINE),
     "main  block\n"
     "main  completion  value \"done\"\n"},
    {"intercept/create-unintercepted/reference", "INTERCEPT-6 INTERCEPT-10", "create interception",
     unintercepted, K_WITH(KCTS_REFERENCE),
     "main  block\n"
     "main  completion  value \"done\"\n"},
    {"intercept/create-unintercepted/then-intercepted", "INTERCEPT-10 INTERCEPT-11",
     "create interception", intercepted_by_hand, K_WITH(KCTS_HAND_WRITTEN), through_wrapper},
    {"intercept/start/lambda", "INTERCEPT-10", "create interception", start,
     K_WITH(KCTS_STATE_MACHINE), through_wrapper},
    {"intercept/start/reference-with-receiver", "INTERCEPT-10 INTERCEPT-11", "create interception",
     start, K_WITH(KCTS_REFERENCE, RECEIVER), through_wrapper},
    {"intercept/start/hand-written", "INTERCEPT-10 INTERCEPT-11", "create interception", start,
     K_WITH(KCTS_HAND_WRITTEN), through_wrapper},
    {"intercept/create/lambda-with-receiver", "INTERCEPT-10", "create interception", create,
     K_WITH(KCTS_STATE_MACHINE, RECEIVER), through_wrapper},
    {"intercept/create/reference", "INTERCEPT-10 INTERCEPT-11", "create interception", create,
     K_WITH(KCTS_REFERENCE), through_wrapper},
    {"intercept/create/hand-written-with-receiver", "INTERCEPT-10 INTERCEPT-11",
     "create interception", create, K_WITH(KCTS_HAND_WRITTEN, RECEIVER), through_wrapper},
};
K_CASES(cases);
