/* A dispatcher or an interceptor that throws, at the start or on the way back. */
#include "shared.h"

static k_result refuse(k_ref argument) {
    (void)argument;
    return k_throw(k_error("error"));
}

static k_result needed(k_ref context) {
    (void)context;
    return k_return(k_bool(true));
}

static k_result refuse_task(void *data, const k_ref *arguments) {
    (void)data;
    return refuse(arguments[1]);
}

enum {
    DISPATCHER,
    INTERCEPTOR
};

static k_ref broken(void) {
    return k_parameter() == DISPATCHER ? k_dispatcher(needed, refuse_task, NULL)
                                       : k_interceptor(refuse, refuse);
}

static k_ref broken_context(k_ref parent) {
    return k_plus(builder_context(parent), broken());
}

static k_ref block(void) {
    return builder_block("block", builder_returns);
}

/* Kotlin wraps the exception in some releases and not in others. */
static k_ref root_cause(k_ref exception) {
    return k_cause(exception) ? k_cause(exception) : exception;
}

static void async(void) {
    k_ref parent = k_job(NULL);
    k_ref context = broken_context(parent);
    k_log_outcome("async", K_TRY(builders, async(context, KCTS_START_DEFAULT, block())));
    k_log_job_state("parent", parent);
}

static void atomic(void) {
    k_result result = K_TRY(builders, async(broken(), KCTS_START_ATOMIC, block()));
    k_log_outcome("async", k_is_thrown(result) ? k_throw(root_cause(result.handle)) : result);
}

static k_ref lazy_job(void) {
    k_ref context = k_plus(k_logging_handler("reported"), broken());
    return k_launch(context, KCTS_START_LAZY, block());
}

static void lazy(void) {
    k_ref job = lazy_job();
    k_log_outcome("start", K_TRY(jobs, start(job)));
    k_log_job_state("job", job);
}

static void lazy_parent(void) {
    k_ref context = builder_context(lazy_job());
    k_log_outcome("launch", K_TRY(builders, launch(context, KCTS_START_UNDISPATCHED, block())));
    builder_enter(COROUTINE_SCOPE, lazy_job(), builder_returns);
}

static void with_context(void) {
    k_ref caller = k_job(NULL);
    builder_with(broken(), builder_context(caller), builder_returns);
    k_run_all();
    (void)k_complete(caller);
    k_log_job_state("caller", caller);
}

static k_result yields(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log("yielding"), k_yield(f->self));
    return in;
}

static void in_place(void) {
    k_ref context = k_plus(k_logging_handler("reported"), broken());
    k_ref job = k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(yields));
    (void)k_invoke_on_completion(job, k_logger("cause"));
}

static k_result log_root_cause(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("reported", root_cause(arguments[1]));
    return k_return_unit();
}

static void way_back(void) {
    k_ref handler = k_exception_handler(k_lambda_with(log_root_cause, NULL));
    builder_enter(OTHER_DISPATCHER, k_plus(handler, broken()), builder_returns);
    k_run_all_catching();
}

static const k_case cases[] = {
    {"builder/broken/async-when-the-dispatcher-throws", "BUILDER-34",
     "context dispatchers jobs builders", async, K_WITH(DISPATCHER),
     "main  async   thrown error\n"
     "main  parent  completed,cancelled\n"},
    {"builder/broken/async-when-the-interceptor-throws", "BUILDER-34",
     "context interception dispatchers jobs builders", async, K_WITH(INTERCEPTOR),
     "main  async   thrown error\n"
     "main  parent  completed,cancelled\n"},
    {"builder/broken/atomic-async-throws", "BUILDER-34", "exceptions dispatchers builders", atomic,
     K_WITH(DISPATCHER), "main  async  thrown error\n"},
    {"builder/broken/lazy-start-throws", "BUILDER-34", "context dispatchers jobs builders", lazy,
     K_WITH(DISPATCHER),
     "main  reported  error\n"
     "main  start     thrown error\n"
     "main  job       completed,cancelled\n"},
    {"builder/broken/lazy-parent-cannot-start", "BUILDER-8", "context dispatchers jobs builders",
     lazy_parent, K_WITH(DISPATCHER),
     "main  reported  error\n"
     "main  launch    thrown error\n"
     "main  reported  error\n"
     "main  scope     thrown error\n"},
    {"builder/broken/with-context-throws-once", "BUILDER-34", "context dispatchers jobs builders",
     with_context, K_WITH(DISPATCHER),
     "main  scope   thrown error\n"
     "main  caller  completed\n"},
    {"builder/broken/undispatched-start-then-yield", "BUILDER-35",
     "context dispatchers jobs builders", in_place, K_WITH(DISPATCHER),
     "main  yielding\n"
     "main  reported  error\n"
     "main  cause     error\n"},
    {"builder/broken/way-back-when-the-dispatcher-throws", "BUILDER-36",
     "exceptions context dispatchers jobs builders", way_back, K_WITH(DISPATCHER),
     "main  block     value \"value\"\n"
     "main  reported  error\n"},
    {"builder/broken/way-back-when-the-interceptor-throws", "BUILDER-36",
     "exceptions context interception dispatchers jobs builders", way_back, K_WITH(INTERCEPTOR),
     "main  block     value \"value\"\n"
     "main  reported  error\n"},
};
K_CASES(cases);
