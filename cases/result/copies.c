/* Whether an exception stays the same object on its way to another coroutine. */
#include <case.h>

static k_result awaits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_await(k_lookup("deferred"), f->self));
    if (k_is_value(in))
        k_log("returned");
    return in;
}

static void through_await(void) {
    k_ref deferred = k_named("deferred", k_deferred(NULL));
    (void)k_complete_with(deferred, k_throw(k_error("error")));
    k_log_result("await",
                 k_start_unintercepted_or_return(k_function(awaits), NULL, k_completion(NULL)));
}

static const k_case cases[] = {
    {"result/copy/await-throws-the-original", "RESULT-8", "deferred", through_await, NULL,
     "main  await  thrown error\n"},
};
K_CASES(cases);
