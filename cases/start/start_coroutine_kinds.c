/* startCoroutine gives every outcome to the completion, even an exception thrown at once. */
#include "shared.h"

static void start(k_ref function) {
    k_log_outcome("start", k_start_coroutine(function, k_string("r"), k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start);
}

/* clang-format off */
#define LOG(begins) \
    begins \
    "main  completion  value 1\n" \
    "main  start       returned\n" \
    begins \
    "main  completion  thrown early\n" \
    "main  start       returned\n" \
    begins \
    "main  start       returned\n" \
    "main  completion  value 2\n" \
    begins \
    "main  start       returned\n" \
    "main  completion  thrown late\n"
/* clang-format on */

static const k_case cases[] = {
    {"start/start-coroutine/lambda/plain", "START-11 START-12", "create", every_ending,
     K_WITH(LAMBDA | PLAIN), LOG(PLAIN_BEGINS)},
    {"start/start-coroutine/lambda/with-receiver", "START-11 START-12 START-13", "create",
     every_ending, K_WITH(LAMBDA | RECEIVER), LOG(RECEIVER_BEGINS)},
    {"start/start-coroutine/reference/plain", "START-11 START-12 START-15", "create", every_ending,
     K_WITH(REFERENCE | PLAIN), LOG(PLAIN_BEGINS)},
    {"start/start-coroutine/reference/with-receiver", "START-11 START-12 START-13 START-15",
     "create", every_ending, K_WITH(REFERENCE | RECEIVER), LOG(RECEIVER_BEGINS)},
    {"start/start-coroutine/hand-written/plain", "START-11 START-12 START-15", "create",
     every_ending, K_WITH(HAND_WRITTEN | PLAIN), LOG(PLAIN_BEGINS)},
    {"start/start-coroutine/hand-written/with-receiver", "START-11 START-12 START-13 START-15",
     "create", every_ending, K_WITH(HAND_WRITTEN | RECEIVER), LOG(RECEIVER_BEGINS)},
};
K_CASES(cases);
