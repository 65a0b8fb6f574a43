/* startCoroutineUninterceptedOrReturn ends in the same four ways for each kind and form. */
#include "shared.h"

static void start(k_ref function) {
    k_log_result("start",
                 k_start_unintercepted_or_return(function, k_string("r"), k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start);
}

static const char plain[] =
    "main  block\n"
    "main  start       value 1\n"
    "main  block\n"
    "main  start       thrown early\n"
    "main  block\n"
    "main  start       suspended\n"
    "main  completion  value 2\n"
    "main  block\n"
    "main  start       suspended\n"
    "main  completion  thrown late\n";

static const char with_receiver[] =
    "main  receiver    \"r\"\n"
    "main  start       value 1\n"
    "main  receiver    \"r\"\n"
    "main  start       thrown early\n"
    "main  receiver    \"r\"\n"
    "main  start       suspended\n"
    "main  completion  value 2\n"
    "main  receiver    \"r\"\n"
    "main  start       suspended\n"
    "main  completion  thrown late\n";

static const k_case cases[] = {
    {"start/or-return/lambda/with-receiver", "START-2 START-3 START-4 START-13", "core",
     every_ending, K_WITH(LAMBDA, RECEIVER), with_receiver},
    {"start/or-return/reference/plain", "START-2 START-3 START-4 START-15", "core", every_ending,
     K_WITH(REFERENCE, PLAIN), plain},
    {"start/or-return/reference/with-receiver", "START-2 START-3 START-4 START-13 START-15", "core",
     every_ending, K_WITH(REFERENCE, RECEIVER), with_receiver},
    {"start/or-return/hand-written/plain", "START-2 START-3 START-4 START-15", "core", every_ending,
     K_WITH(HAND_WRITTEN, PLAIN), plain},
    {"start/or-return/hand-written/with-receiver", "START-2 START-3 START-4 START-13 START-15",
     "core", every_ending, K_WITH(HAND_WRITTEN, RECEIVER), with_receiver},
};
K_CASES(cases);
