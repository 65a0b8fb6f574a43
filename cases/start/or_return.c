/* startCoroutineUninterceptedOrReturn: the outcome goes to the caller or the completion, never
 * both. */
#include "shared.h"

static void start(k_block *step) {
    k_log_result("start",
                 k_start_unintercepted_or_return(start_function(step), NULL, k_completion(NULL)));
}

static void returns(void) {
    start(start_returns_one);
}

static void throws(void) {
    start(start_throws_early);
}

static void suspends_and_returns(void) {
    start(k_park);
    k_resume(k_unpark(), k_int(2));
}

static void suspends_and_throws(void) {
    start(k_park);
    k_resume_with_exception(k_unpark(), k_error("late"));
}

static k_result resumes_itself(k_ref continuation) {
    k_resume(continuation, k_int(2));
    return k_suspended();
}

static void completes_first(void) {
    start(resumes_itself);
}

static const k_case cases[] = {
    {"start/or-return/returns-without-suspending", "START-2", "core", returns, K_WITH(LAMBDA),
     "main  block\n"
     "main  start  value 1\n"},
    {"start/or-return/throws-before-first-suspension", "START-3", "core", throws, K_WITH(LAMBDA),
     "main  block\n"
     "main  start  thrown early\n"},
    {"start/or-return/returns-after-suspending", "START-4", "core", suspends_and_returns,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  start       suspended\n"
     "main  completion  value 2\n"},
    {"start/or-return/throws-after-suspending", "START-4", "core", suspends_and_throws,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  start       suspended\n"
     "main  completion  thrown late\n"},
    {"start/or-return/completes-before-start-returns", "START-5", "core", completes_first,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  completion  value 2\n"
     "main  start       suspended\n"},
    {"start/or-return/reference-completes-before-start-returns", "START-5", "core", completes_first,
     K_WITH(REFERENCE),
     "main  block\n"
     "main  completion  value 2\n"
     "main  start       suspended\n"},
    {"start/or-return/null-is-a-receiver", "START-13", "core", returns, K_WITH(LAMBDA, RECEIVER),
     "main  receiver  null\n"
     "main  start     value 1\n"},
};
K_CASES(cases);
