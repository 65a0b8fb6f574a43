/* Another thread can finish a coroutine while its starter is still inside the start. */
#include "shared.h"

static void resume(void) {
    k_resume(k_unpark(), k_int(2));
}

static k_result joins_its_resumer(k_ref continuation) {
    k_result suspended = k_park(continuation);
    k_on_thread("thread1", resume);
    return suspended;
}

static void completes_first(void) {
    k_ref function = start_function(joins_its_resumer);
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(NULL)));
}

static const k_case cases[] = {
    {"start/or-return/another-thread-completes-first", "START-5", "threads", completes_first,
     K_WITH(LAMBDA),
     "main     block\n"
     "thread1  completion  value 2\n"
     "main     start       suspended\n"},
};
K_CASES(cases);
