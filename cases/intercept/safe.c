/* suspendCoroutine resumes through the wrapper of its frame, and gets none of its own. */
#include "shared.h"

static k_result suspends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return k_return(k_string("done"));
}

static void start_and_suspension(void) {
    k_must(k_start_coroutine(k_function(suspends), NULL, k_completion(intercept_logging())));
    k_resume(k_unpark(), k_int(7));
}

static void asks_the_safe_continuation(void) {
    intercept_start(k_function(suspends), intercept_logging());
    k_ref continuation = k_named("safe", k_unpark());
    k_log_result("intercepted", k_intercepted(continuation));
    k_resume(continuation, k_int(7));
}

static const k_case cases[] = {
    {"intercept/start/same-wrapper-serves-suspend-coroutine", "INTERCEPT-4 INTERCEPT-15",
     "create safe interception", start_and_suspension, NULL,
     "main  intercept    object#1\n"
     "main  wrapper      value unit\n"
     "main  wrapper      value 7\n"
     "main  resumed      7\n"
     "main  release      object#1\n"
     "main  completion   value \"done\"\n"},
    {"intercept/asking/safe-continuation-is-not-intercepted", "INTERCEPT-3", "safe interception",
     asks_the_safe_continuation, NULL,
     "main  intercept    object#1\n"
     "main  start        suspended\n"
     "main  intercepted  value safe\n"
     "main  wrapper      value 7\n"
     "main  resumed      7\n"
     "main  release      object#1  ~INTERCEPT-17 later 1\n"
     "main  completion   value \"done\"\n"},
};
K_CASES(cases);
