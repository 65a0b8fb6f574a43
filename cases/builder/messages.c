/* The names by which Kotlin's messages know each builder's job. */
#include "shared.h"

static k_result log_message(k_ref cause) {
    k_log_message("message", cause);
    return k_return_unit();
}

static void cancel(k_ref job) {
    (void)k_invoke_on_completion(job, k_lambda(log_message));
    k_cancel(job, NULL);
}

static void of_coroutines(void) {
    k_ref context = k_queue_dispatcher("queue"), block = builder_block("block", builder_returns);
    for (kcts_start start = KCTS_START_DEFAULT; start <= KCTS_START_LAZY; start++) {
        cancel(k_launch(context, start, block));
        cancel(k_async(context, start, block));
        k_run_all();
    }
}

static k_result cancels_itself(k_ref caller) {
    cancel(builder_job_of(caller));
    return k_return_unit();
}

static void of_scopes(void) {
    for (builder_scope scope = COROUTINE_SCOPE; scope <= OTHER_DISPATCHER; scope++) {
        builder_enter(scope, k_queue_dispatcher("queue"), cancels_itself);
        k_run_all();
    }
}

static const k_case cases[] = {
    {"builder/messages/of-launch-and-async", "BUILDER-38", "exceptions dispatchers jobs builders",
     of_coroutines, NULL,
     "main  message  \"StandaloneCoroutine was cancelled\"\n"
     "main  message  \"DeferredCoroutine was cancelled\"\n"
     "main  message  \"LazyStandaloneCoroutine was cancelled\"\n"
     "main  message  \"LazyDeferredCoroutine was cancelled\"\n"},
    {"builder/messages/of-scopes", "BUILDER-38", "exceptions context dispatchers jobs builders",
     of_scopes, NULL,
     "main  block    value unit\n"
     "main  message  \"ScopeCoroutine was cancelled\"\n"
     "main  scope    thrown CancellationException#1\n"
     "main  block    value unit\n"
     "main  message  \"SupervisorCoroutine was cancelled\"\n"
     "main  scope    thrown CancellationException#2\n"
     "main  block    value unit\n"
     "main  message  \"ScopeCoroutine was cancelled\"\n"
     "main  scope    thrown CancellationException#3\n"
     "main  block    value unit\n"
     "main  message  \"UndispatchedCoroutine was cancelled\"\n"
     "main  scope    thrown CancellationException#4\n"
     "main  block    value unit\n"
     "main  message  \"DispatchedCoroutine was cancelled\"\n"
     "main  scope    thrown CancellationException#5\n"},
};
K_CASES(cases);
