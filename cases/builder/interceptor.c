/* Builders under an interceptor that is no dispatcher, or under none. */
#include "shared.h"

static k_result pass_on(k_ref wrapped, k_result result) {
    k_log_result("intercepted", result);
    return k_try_resume_with(wrapped, result);
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, pass_on));
}

static k_result ignore(k_ref wrapper) {
    (void)wrapper;
    return k_return_unit();
}

static k_ref plain_interceptor(void) {
    return k_interceptor(wrap, ignore);
}

static void launches(void) {
    k_ref block = builder_block("block", builder_returns);
    k_log_job_state("job", k_launch(plain_interceptor(), KCTS_START_DEFAULT, block));
}

static void launches_cancelled(void) {
    k_ref context = k_plus(builder_cancelled_job(), plain_interceptor());
    k_ref block = builder_block("block", builder_returns);
    k_log_job_state("job", k_launch(context, KCTS_START_DEFAULT, block));
}

static void goes_there_and_back(void) {
    builder_with(plain_interceptor(), plain_interceptor(), builder_holds);
    k_resume(k_unpark(), k_int(1));
}

static void returns_to_cancelled_callers(void) {
    k_ref added = k_plus(k_non_cancellable(), k_queue_dispatcher("other"));
    builder_with(added, k_plus(builder_cancelled_job(), plain_interceptor()), builder_returns);
    k_run_all();
    builder_with(added, builder_cancelled_job(), builder_returns);
    k_run_all();
}

static k_result refuse(k_ref wrapped, k_result result) {
    (void)wrapped;
    (void)result;
    return k_throw(k_error("refused"));
}

static k_result wrap_to_refuse(k_ref continuation) {
    return k_return(k_wrapper(continuation, refuse));
}

static void wrapper_throws(void) {
    k_ref parent = k_job(NULL);
    k_ref context = k_plus(parent, k_interceptor(wrap_to_refuse, ignore));
    k_ref block = builder_block("block", builder_returns);
    k_log_outcome("async", K_TRY(builders, async(context, KCTS_START_DEFAULT, block)));
    k_log_job_state("parent", parent);
}

static const k_case cases[] = {
    {"builder/interceptor/is-kept-by-launch", "BUILDER-10", "interception jobs builders", launches,
     NULL,
     "main  intercepted  value unit\n"
     "main  block        value \"value\"\n"
     "main  job          completed\n"},
    {"builder/interceptor/starts-a-cancelled-coroutine", "BUILDER-33",
     "context interception jobs builders", launches_cancelled, NULL,
     "main  intercepted  value unit\n"
     "main  block        value \"value\"\n"
     "main  job          completed,cancelled\n"},
    {"builder/interceptor/with-context-goes-through-both", "BUILDER-29", "interception builders",
     goes_there_and_back, NULL,
     "main  intercepted  value unit\n"
     "main  holding\n"
     "main  block        value 1\n"
     "main  intercepted  value 1\n"
     "main  scope        value 1\n"},
    {"builder/interceptor/cancelled-caller-gets-the-value", "BUILDER-33",
     "context interception dispatchers jobs builders", returns_to_cancelled_callers, NULL,
     "main  block        value \"value\"\n"
     "main  intercepted  value \"value\"\n"
     "main  scope        value \"value\"\n"
     "main  block        value \"value\"\n"
     "main  scope        value \"value\"\n"},
    {"builder/interceptor/wrapper-throws-at-the-start", "BUILDER-34",
     "context interception jobs builders", wrapper_throws, NULL,
     "main  async   thrown refused\n"
     "main  parent  completed,cancelled\n"},
};
K_CASES(cases);
