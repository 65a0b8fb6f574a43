/* A block's exception counts as what it is, whatever its cause. */
#include "shared.h"

static k_result fails_of_cancellation(k_ref caller) {
    (void)caller;
    return k_throw(k_exception(KCTS_THROWABLE, "error", k_cancellation("cause")));
}

static k_result stops_of_failure(k_ref caller) {
    (void)caller;
    return k_throw(k_exception(KCTS_CANCELLATION, "stop", k_error("cause")));
}

static void launch_undispatched(builder_body *body) {
    k_ref parent = k_job(NULL);
    (void)k_launch(builder_context(parent), KCTS_START_UNDISPATCHED, builder_block("block", body));
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void launch_fails(void) {
    launch_undispatched(fails_of_cancellation);
}

static void launch_stops(void) {
    launch_undispatched(stops_of_failure);
}

static void scope_fails(void) {
    builder_enter(COROUTINE_SCOPE, NULL, fails_of_cancellation);
}

static const k_case cases[] = {
    {"builder/causes/failure-from-a-cancellation-is-a-failure", "BUILDER-12",
     "context dispatchers jobs builders", launch_fails, NULL,
     "main  block     thrown error\n"
     "main  reported  error\n"
     "main  parent    completed,cancelled\n"},
    {"builder/causes/cancellation-from-a-failure-is-a-cancellation", "BUILDER-15",
     "context dispatchers jobs builders", launch_stops, NULL,
     "main  block   thrown stop\n"
     "main  parent  active\n"},
    {"builder/causes/scope-throws-the-failure-not-its-cause", "BUILDER-19", "builders", scope_fails,
     NULL,
     "main  block  thrown error\n"
     "main  scope  thrown error\n"},
};
K_CASES(cases);
