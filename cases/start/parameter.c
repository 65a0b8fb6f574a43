/* The third form of startCoroutineUninterceptedOrReturn, which the standard library keeps internal.
 */
#include "shared.h"

static void start(k_ref function) {
    k_log_result("start", k_start_with_parameter(function, k_string("r"), k_string("p"),
                                                 k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start);
}

static const char with_parameter[] =
    "main  receiver    \"r\"\n"
    "main  parameter   \"p\"\n"
    "main  start       value 1\n"
    "main  receiver    \"r\"\n"
    "main  parameter   \"p\"\n"
    "main  start       thrown early\n"
    "main  receiver    \"r\"\n"
    "main  parameter   \"p\"\n"
    "main  start       suspended\n"
    "main  completion  value 2\n"
    "main  receiver    \"r\"\n"
    "main  parameter   \"p\"\n"
    "main  start       suspended\n"
    "main  completion  thrown late\n";

static const k_case cases[] = {
    {"start/or-return/lambda/with-parameter", "START-2 START-3 START-4 START-14",
     "start-with-parameter", every_ending, K_WITH(LAMBDA, PARAMETER), with_parameter},
    {"start/or-return/reference/with-parameter", "START-2 START-3 START-4 START-14 START-15",
     "start-with-parameter", every_ending, K_WITH(REFERENCE, PARAMETER), with_parameter},
    {"start/or-return/hand-written/with-parameter", "START-2 START-3 START-4 START-14 START-15",
     "start-with-parameter", every_ending, K_WITH(HAND_WRITTEN, PARAMETER), with_parameter},
};
K_CASES(cases);
