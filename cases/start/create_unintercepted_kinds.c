/* createCoroutineUnintercepted runs nothing, and every outcome goes to the completion. */
#include "shared.h"

static void create_and_resume(k_ref function) {
    k_ref coroutine =
        k_must(k_create_coroutine_unintercepted(function, k_string("r"), k_completion(NULL)));
    k_log("created");
    k_log_outcome("resume", k_try_resume_with(coroutine, k_return_unit()));
}

static void every_ending(void) {
    start_with_every_ending(create_and_resume);
}

static const k_case cases[] = {
    {"start/create-unintercepted/lambda/plain", "START-7 START-12", "create", every_ending,
     K_WITH(LAMBDA | PLAIN), START_CREATE_LOG(PLAIN_BEGINS)},
    {"start/create-unintercepted/lambda/with-receiver", "START-7 START-12 START-13", "create",
     every_ending, K_WITH(LAMBDA | RECEIVER), START_CREATE_LOG(RECEIVER_BEGINS)},
    {"start/create-unintercepted/reference/plain", "START-7 START-12 START-15", "create",
     every_ending, K_WITH(REFERENCE | PLAIN), START_CREATE_LOG(PLAIN_BEGINS)},
    {"start/create-unintercepted/reference/with-receiver", "START-7 START-12 START-13 START-15",
     "create", every_ending, K_WITH(REFERENCE | RECEIVER), START_CREATE_LOG(RECEIVER_BEGINS)},
    {"start/create-unintercepted/hand-written/plain", "START-7 START-12 START-15", "create",
     every_ending, K_WITH(HAND_WRITTEN | PLAIN), START_CREATE_LOG(PLAIN_BEGINS)},
    {"start/create-unintercepted/hand-written/with-receiver", "START-7 START-12 START-13 START-15",
     "create", every_ending, K_WITH(HAND_WRITTEN | RECEIVER), START_CREATE_LOG(RECEIVER_BEGINS)},
};
K_CASES(cases);
