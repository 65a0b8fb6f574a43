/*
 * A function with no frame of its own can still be intercepted, because an unintercepted start puts
 * a frame under it. Kotlin 1.8 passes it the bare completion, and no interceptor ever hears of it.
 */
#include "shared.h"

static k_result lambda(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(intercept_park, f->self));
    return in;
}

static k_result tail_call(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_suspend_unintercepted_or_return(intercept_park, caller);
}

static void run(size_t arity) {
    kcts_function_kind kind = (kcts_function_kind)k_parameter();
    k_ref function = kind == KCTS_STATE_MACHINE
                         ? k_function(lambda, .arity = arity)
                         : k_function(NULL, .frameless = tail_call, .kind = kind, .arity = arity);
    intercept_start(function, intercept_logging());
    k_resume(k_unpark(), k_int(7));
}

static void plain(void) {
    run(0);
}

static void with_receiver(void) {
    run(1);
}

static const char intercepted[] =
    "main  intercept   object#1\n"
    "main  start       suspended\n"
    "main  wrapper     value 7\n"
    "main  release     object#1  ~INTERCEPT-17 later 1\n"
    "main  completion  value 7\n";

static const k_case cases[] = {
    {"intercept/or-return/lambda", "INTERCEPT-11", "interception", plain,
     K_WITH(KCTS_STATE_MACHINE), intercepted},
    {"intercept/or-return/reference", "INTERCEPT-11", "interception", plain, K_WITH(KCTS_REFERENCE),
     intercepted},
    {"intercept/or-return/hand-written", "INTERCEPT-11", "interception", plain,
     K_WITH(KCTS_HAND_WRITTEN), intercepted},
    {"intercept/or-return/lambda-with-receiver", "INTERCEPT-11", "interception", with_receiver,
     K_WITH(KCTS_STATE_MACHINE), intercepted},
    {"intercept/or-return/reference-with-receiver", "INTERCEPT-11", "interception", with_receiver,
     K_WITH(KCTS_REFERENCE), intercepted},
    {"intercept/or-return/hand-written-with-receiver", "INTERCEPT-11", "interception",
     with_receiver, K_WITH(KCTS_HAND_WRITTEN), intercepted},
};
K_CASES(cases);
