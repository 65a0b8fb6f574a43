/* createCoroutine's continuation is a safe one: it refuses a second resume before the start too. */
#include <case.h>

static k_result holds_back(k_ref wrapped, k_result result) {
    k_log_result("wrapper", result);
    k_park(wrapped);
    return k_return_unit();
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, holds_back));
}

static k_result returns_done(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : k_return(k_string("done"));
}

static void before_start(void) {
    k_ref completion = k_completion(k_interceptor(wrap, k_ignore));
    k_ref coroutine = k_must(k_create_coroutine(k_function(returns_done), NULL, completion));
    k_resume(coroutine, k_unit());
    k_log_outcome("second", k_try_resume_with(coroutine, k_throw(k_error("boom"))));
    k_resume(k_unpark(), k_unit());
}

static const k_case cases[] = {
    {"safe/twice/before-the-start", "SAFE-4", "create interception", before_start, NULL,
     "main  wrapper     value unit\n"
     "main  second      thrown IllegalStateException#1\n"
     "main  completion  value \"done\"\n"},
};
K_CASES(cases);
