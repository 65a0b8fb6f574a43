/* startCoroutineUninterceptedOrReturn ends in the same four ways for each kind and form. */
#include "shared.h"

static void start(k_ref function) {
    k_log_result("start",
                 k_start_unintercepted_or_return(function, k_string("r"), k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start);
}

static const k_case cases[] = {
    {"start/or-return/lambda/with-receiver", "START-2 START-3 START-4 START-13", "core",
     every_ending, K_WITH(LAMBDA | RECEIVER), START_OR_RETURN_LOG(RECEIVER_BEGINS)},
    {"start/or-return/reference/plain", "START-2 START-3 START-4 START-15", "core", every_ending,
     K_WITH(REFERENCE | PLAIN), START_OR_RETURN_LOG(PLAIN_BEGINS)},
    {"start/or-return/reference/with-receiver", "START-2 START-3 START-4 START-13 START-15", "core",
     every_ending, K_WITH(REFERENCE | RECEIVER), START_OR_RETURN_LOG(RECEIVER_BEGINS)},
    {"start/or-return/hand-written/plain", "START-2 START-3 START-4 START-15", "core", every_ending,
     K_WITH(HAND_WRITTEN | PLAIN), START_OR_RETURN_LOG(PLAIN_BEGINS)},
    {"start/or-return/hand-written/with-receiver", "START-2 START-3 START-4 START-13 START-15",
     "core", every_ending, K_WITH(HAND_WRITTEN | RECEIVER), START_OR_RETURN_LOG(RECEIVER_BEGINS)},
};
K_CASES(cases);
