/* suspendCoroutineUninterceptedOrReturn: the three things that its block can do. */
#include "shared.h"

enum {
    RETURNS,
    THROWS,
    SUSPENDS
};

static k_result block(k_ref continuation) {
    k_log("block");
    if (k_parameter() == RETURNS)
        return k_return(k_int(1));
    return k_parameter() == THROWS ? k_throw(k_error("boom")) : k_park(continuation);
}

static k_result calls_raw(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(block, f->self));
    k_log_result("call", in);
    return k_return(k_string("done"));
}

static void without_suspending(void) {
    start(calls_raw, k_completion(NULL));
}

static void resumed_with_value(void) {
    start(calls_raw, k_completion(NULL));
    resume_parked(k_return(k_int(2)));
}

static void resumed_with_exception(void) {
    start(calls_raw, k_completion(NULL));
    resume_parked(k_throw(k_error("boom")));
}

static const k_case cases[] = {
    {"frame/raw/block-returns-a-value", "FRAME-1", "core", without_suspending, K_WITH(RETURNS),
     "main  block\n"
     "main  call   value 1\n"
     "main  start  value \"done\"\n"},
    {"frame/raw/block-throws", "FRAME-1", "core", without_suspending, K_WITH(THROWS),
     "main  block\n"
     "main  call   thrown boom\n"
     "main  start  value \"done\"\n"},
    {"frame/raw/resumed-with-a-value", "FRAME-2 FRAME-3", "core", resumed_with_value,
     K_WITH(SUSPENDS),
     "main  block\n"
     "main  start       suspended\n"
     "main  call        value 2\n"
     "main  completion  value \"done\"\n"
     "main  resume      returned\n"},
    {"frame/raw/resumed-with-an-exception", "FRAME-2 FRAME-3", "core", resumed_with_exception,
     K_WITH(SUSPENDS),
     "main  block\n"
     "main  start       suspended\n"
     "main  call        thrown boom\n"
     "main  completion  value \"done\"\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
