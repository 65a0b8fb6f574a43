/* join and await on an interceptor, and on dispatchers that resume in place. */
#include "shared.h"

static k_result pass_on(k_ref wrapped, k_result result) {
    k_log("wrapper");
    return k_try_resume_with(wrapped, result);
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, pass_on));
}

static void on_interceptor(void) {
    wait_in(k_interceptor(wrap, k_ignore));
    complete_deferred();
}

static void needs_no_dispatch(void) {
    wait_in(k_dispatcher(k_never, k_throws, "dispatched"));
    complete_deferred();
}

static k_result completes_and_cancels(k_frame *f, k_result in) {
    (void)f;
    if (k_is_thrown(in))
        return in;
    complete_deferred();
    k_cancel(k_lookup("caller"), k_cancellation("stop"));
    return k_return_unit();
}

static void cancelled_in_loop(void) {
    wait_in(k_plus(k_named("caller", k_job(NULL)), k_unconfined()));
    (void)k_launch(k_unconfined(), KCTS_START_DEFAULT, k_scope_block(completes_and_cancels));
}

static const k_case cases[] = {
    {"job/join/resumes-through-an-interceptor", "JOB-32", "interception jobs deferred",
     on_interceptor, K_WITH(JOIN),
     "main  join        suspended\n"
     "main  wrapper\n"
     "main  completion  value unit\n"
     "main  complete    true\n"},
    {"job/await/resumes-through-an-interceptor", "JOB-36", "interception deferred", on_interceptor,
     K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  wrapper\n"
     "main  completion  value \"value\"\n"
     "main  complete    true\n"},
    {"job/join/needs-no-dispatch", "JOB-32", "dispatchers jobs deferred", needs_no_dispatch,
     K_WITH(JOIN),
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  complete    true\n"},
    {"job/await/needs-no-dispatch", "JOB-36", "dispatchers deferred", needs_no_dispatch,
     K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  completion  value \"value\"\n"
     "main  complete    true\n"},
    {"job/join/cancelled-in-the-unconfined-loop", "JOB-33",
     "context dispatchers jobs deferred builders", cancelled_in_loop, K_WITH(JOIN),
     "main  join        suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  complete    true\n"},
    {"job/await/cancelled-in-the-unconfined-loop", "JOB-37",
     "context dispatchers jobs deferred builders", cancelled_in_loop, K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  await       suspended\n"
     "main  completion  value \"value\"\n"
     "main  complete    true\n"},
};
K_CASES(cases);
