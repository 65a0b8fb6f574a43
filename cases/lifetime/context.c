/* The context is still there when the coroutine has finished and only a continuation is left. */
#include "shared.h"

static k_result parks_safely(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(k_park, f->self));
    k_log("resumed");
    return in;
}

static k_result count(void *data, const k_ref *arguments) {
    (void)data;
    return k_return(k_int(k_as_int(arguments[0]) + 1));
}

static k_ref two_elements(void) {
    return k_plus(k_element("a", k_key()), k_element("b", k_key()));
}

static void after_completion(void) {
    lifetime_start(k_function(k_parameter() ? parks_safely : lifetime_parks), two_elements());
    k_ref continuation = k_drop_all_but(k_unpark());
    k_resume(continuation, k_int(7));
    continuation = k_drop_all_but(continuation);
    /* If the context has been freed, this longer one is likely to take its memory. */
    k_plus(two_elements(), two_elements());
    k_log_result("elements",
                 k_fold(k_context_of(continuation), k_int(0), k_lambda_with(count, NULL)));
}

static const k_case cases[] = {
    {"lifetime/context/of-a-finished-frame", "LIFETIME-4", "context destructors", after_completion,
     K_WITH(false),
     "main  start       suspended\n"
     "main  resumed\n"
     "main  completion  value 7\n"
     "main  elements    value 2  ~FRAME-9 or value 0\n"},
    {"lifetime/context/of-a-used-safe-continuation", "LIFETIME-4", "safe context destructors",
     after_completion, K_WITH(true),
     "main  start       suspended\n"
     "main  resumed\n"
     "main  completion  value 7\n"
     "main  elements    value 2  ~FRAME-9 or value 0\n"},
};
K_CASES(cases);
