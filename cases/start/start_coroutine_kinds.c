/* startCoroutine gives every outcome to the completion, even an exception thrown at once. */
#include "shared.h"

static void start(k_ref function) {
    k_log_outcome("start", k_start_coroutine(function, k_string("r"), k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start);
}

static const char plain[] =
    "main  block\n"
    "main  completion  value 1\n"
    "main  start       returned\n"
    "main  block\n"
    "main  completion  thrown early\n"
    "main  start       returned\n"
    "main  block\n"
    "main  start       returned\n"
    "main  completion  value 2\n"
    "main  block\n"
    "main  start       returned\n"
    "main  completion  thrown late\n";

static const char with_receiver[] =
    "main  receiver    \"r\"\n"
    "main  completion  value 1\n"
    "main  start       returned\n"
    "main  receiver    \"r\"\n"
    "main  completion  thrown early\n"
    "main  start       returned\n"
    "main  receiver    \"r\"\n"
    "main  start       returned\n"
    "main  completion  value 2\n"
    "main  receiver    \"r\"\n"
    "main  start       returned\n"
    "main  completion  thrown late\n";

static const k_case cases[] = {
    {"start/start-coroutine/lambda/plain", "START-11 START-12", "create", every_ending,
     K_WITH(LAMBDA, PLAIN), plain},
    {"start/start-coroutine/lambda/with-receiver", "START-11 START-12 START-13", "create",
     every_ending, K_WITH(LAMBDA, RECEIVER), with_receiver},
    {"start/start-coroutine/reference/plain", "START-11 START-12 START-15", "create", every_ending,
     K_WITH(REFERENCE, PLAIN), plain},
    {"start/start-coroutine/reference/with-receiver", "START-11 START-12 START-13 START-15",
     "create", every_ending, K_WITH(REFERENCE, RECEIVER), with_receiver},
    {"start/start-coroutine/hand-written/plain", "START-11 START-12 START-15", "create",
     every_ending, K_WITH(HAND_WRITTEN, PLAIN), plain},
    {"start/start-coroutine/hand-written/with-receiver", "START-11 START-12 START-13 START-15",
     "create", every_ending, K_WITH(HAND_WRITTEN, RECEIVER), with_receiver},
};
K_CASES(cases);
