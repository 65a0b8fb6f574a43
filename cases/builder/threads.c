/* Builders on the runtime's own threads. */
#include "shared.h"

static k_result is_on_default(k_ref caller) {
    k_ref interceptor = k_get(k_context_of(caller), k_interceptor_key());
    return k_return(k_bool(k_same(interceptor, k_default_dispatcher())));
}

static k_result signal_done(k_ref cause) {
    (void)cause;
    k_signal("done");
    return k_return_unit();
}

static void launch_without_dispatcher(void) {
    k_ref job = k_launch(NULL, (kcts_start)k_parameter(), builder_block("block", is_on_default));
    (void)k_start(job);
    (void)k_invoke_on_completion(job, k_lambda(signal_done));
    k_await_signal("done");
}

static void undispatched_without_dispatcher(void) {
    k_ref context = k_element("element", k_key());
    (void)k_async(context, KCTS_START_UNDISPATCHED, builder_block("block", is_on_default));
}

static k_result returns_when_caller_suspended(k_ref caller) {
    k_await_signal("suspended");
    return builder_returns(caller);
}

static k_result goes_to_the_pool(k_ref caller) {
    k_ref block = builder_block("block", returns_when_caller_suspended);
    return k_with_context(k_default_dispatcher(), block, caller);
}

static k_result signals(k_frame *f, k_result in) {
    (void)f;
    k_signal("suspended");
    return in;
}

static k_result visits_the_pool(k_ref caller) {
    /* The event loop gets to this child only when the caller has suspended. */
    (void)k_launch(k_context_of(caller), KCTS_START_DEFAULT, k_scope_block(signals));
    return goes_to_the_pool(caller);
}

static void there_and_back(void) {
    k_must(k_run_blocking(NULL, builder_block("scope", visits_the_pool)));
}

static k_result finish(k_result result) {
    return signal_done(result.handle);
}

static void there_and_stays(void) {
    k_ref caller = builder_block("scope", goes_to_the_pool);
    k_log_result("start",
                 k_start_unintercepted_or_return(caller, k_unit(), k_continuation(NULL, finish)));
    k_signal("suspended");
    k_await_signal("done");
}

/* Without a dispatcher of its own, the coroutine is on the loop of runBlocking. */
static k_result joins_a_cancelled_coroutine(k_ref caller) {
    k_ref context = k_plus(k_context_of(caller), builder_cancelled_job());
    if (k_parameter())
        context = k_plus(context, k_default_dispatcher());
    kcts_start start = (kcts_start)k_parameters()[1];
    return k_join(k_launch(context, start, builder_block("block", builder_returns)), caller);
}

static void in_cancelled_parent(void) {
    k_must(k_run_blocking(NULL, builder_block("join", joins_a_cancelled_coroutine)));
}

static const k_case cases[] = {
    {"builder/threads/launch-without-a-dispatcher-gets-default", "BUILDER-10",
     "context interception threads jobs builders executors", launch_without_dispatcher,
     K_WITH(KCTS_START_DEFAULT), "runtime  block  value true\n"},
    {"builder/threads/undispatched-async-gets-default-too", "BUILDER-10 BUILDER-5",
     "context interception threads builders executors", undispatched_without_dispatcher, NULL,
     "main  block  value true\n"},
    {"builder/threads/with-context-comes-back-to-its-thread", "BUILDER-29",
     "context threads builders executors blocking", there_and_back, NULL,
     "runtime  block  value \"value\"\n"
     "main     scope  value \"value\"\n"},
    {"builder/threads/caller-without-a-dispatcher-stays-there", "BUILDER-39",
     "threads builders executors", there_and_stays, NULL,
     "main     start  suspended\n"
     "runtime  block  value \"value\"\n"
     "runtime  scope  value \"value\"\n"},
    {"builder/threads/cancelled-launch-never-runs-on-the-loop", "BUILDER-3",
     "context jobs builders blocking", in_cancelled_parent, K_WITH(false, KCTS_START_DEFAULT),
     "main  join  value unit\n"},
    {"builder/threads/cancelled-launch-never-runs-on-default", "BUILDER-3",
     "context threads jobs builders executors blocking", in_cancelled_parent,
     K_WITH(true, KCTS_START_DEFAULT), "main  join  value unit\n"},
    {"builder/threads/lazy-launch-gets-default-too", "BUILDER-10",
     "context interception threads jobs builders executors", launch_without_dispatcher,
     K_WITH(KCTS_START_LAZY), "runtime  block  value true\n"},
    {"builder/threads/atomic-launch-gets-default-too", "BUILDER-10",
     "context interception threads jobs builders executors", launch_without_dispatcher,
     K_WITH(KCTS_START_ATOMIC), "runtime  block  value true\n"},
    {"builder/threads/cancelled-atomic-launch-runs-on-the-loop", "BUILDER-4",
     "context jobs builders blocking", in_cancelled_parent, K_WITH(false, KCTS_START_ATOMIC),
     "main  block  value \"value\"\n"
     "main  join   value unit\n"},
    {"builder/threads/cancelled-atomic-launch-runs-on-default", "BUILDER-4",
     "context threads jobs builders executors blocking", in_cancelled_parent,
     K_WITH(true, KCTS_START_ATOMIC),
     "runtime  block  value \"value\"\n"
     "main     join   value unit\n"},
};
K_CASES(cases);
