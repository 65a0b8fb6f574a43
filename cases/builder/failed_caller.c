/* The job of the caller has failed, where other cases cancel it. */
#include "shared.h"

static k_ref failed_context(void) {
    k_ref job = k_job(NULL);
    (void)k_complete_exceptionally(job, k_error("error"));
    return builder_context(job);
}

static void enters_with_context(void) {
    for (builder_scope scope = SAME_CONTEXT; scope <= OTHER_DISPATCHER; scope++) {
        builder_enter(scope, failed_context(), builder_returns);
        k_run_all();
    }
}

static k_result joins_a_complete_job(k_ref caller) {
    k_ref job = k_job(NULL);
    (void)k_complete(job);
    return k_join(job, caller);
}

static void joins(void) {
    builder_call("join", failed_context(), joins_a_complete_job);
    k_run_all();
}

static const k_case cases[] = {
    {"builder/failed-caller/cannot-enter-with-context", "BUILDER-27",
     "context dispatchers jobs builders", enters_with_context, NULL,
     "main  scope  thrown CancellationException#1\n"
     "main  scope  thrown CancellationException#2\n"
     "main  scope  thrown CancellationException#3\n"},
    {"builder/failed-caller/cannot-join-a-complete-job", "JOB-33", "context dispatchers jobs",
     joins, NULL, "main  join  thrown CancellationException#1\n"},
};
K_CASES(cases);
