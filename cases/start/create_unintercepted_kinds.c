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

static const char plain[] =
    "main  created\n"
    "main  block\n"
    "main  completion  value 1\n"
    "main  resume      returned\n"
    "main  created\n"
    "main  block\n"
    "main  completion  thrown early\n"
    "main  resume      returned\n"
    "main  created\n"
    "main  block\n"
    "main  resume      returned\n"
    "main  completion  value 2\n"
    "main  created\n"
    "main  block\n"
    "main  resume      returned\n"
    "main  completion  thrown late\n";

static const char with_receiver[] =
    "main  created\n"
    "main  receiver    \"r\"\n"
    "main  completion  value 1\n"
    "main  resume      returned\n"
    "main  created\n"
    "main  receiver    \"r\"\n"
    "main  completion  thrown early\n"
    "main  resume      returned\n"
    "main  created\n"
    "main  receiver    \"r\"\n"
    "main  resume      returned\n"
    "main  completion  value 2\n"
    "main  created\n"
    "main  receiver    \"r\"\n"
    "main  resume      returned\n"
    "main  completion  thrown late\n";

static const k_case cases[] = {
    {"start/create-unintercepted/lambda/plain", "START-7 START-12", "create", every_ending,
     K_WITH(LAMBDA, PLAIN), plain},
    {"start/create-unintercepted/lambda/with-receiver", "START-7 START-12 START-13", "create",
     every_ending, K_WITH(LAMBDA, RECEIVER), with_receiver},
    {"start/create-unintercepted/reference/plain", "START-7 START-12 START-15", "create",
     every_ending, K_WITH(REFERENCE, PLAIN), plain},
    {"start/create-unintercepted/reference/with-receiver", "START-7 START-12 START-13 START-15",
     "create", every_ending, K_WITH(REFERENCE, RECEIVER), with_receiver},
    {"start/create-unintercepted/hand-written/plain", "START-7 START-12 START-15", "create",
     every_ending, K_WITH(HAND_WRITTEN, PLAIN), plain},
    {"start/create-unintercepted/hand-written/with-receiver", "START-7 START-12 START-13 START-15",
     "create", every_ending, K_WITH(HAND_WRITTEN, RECEIVER), with_receiver},
};
K_CASES(cases);
