/* A scope whose block or child fails. */
#include "shared.h"

static void run_scope(builder_body *body) {
    k_ref caller = k_job(NULL);
    builder_enter((builder_scope)k_parameter(), builder_context(caller), body);
    k_run_all();
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static void block_fails(void) {
    run_scope(builder_fails);
}

static k_result leaves_child_and_fails(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_waits);
    return builder_fails(caller);
}

static void block_fails_with_child(void) {
    run_scope(leaves_child_and_fails);
}

static k_result outlives_failing_child(k_ref caller) {
    (void)builder_child(caller, KCTS_START_DEFAULT, "child", builder_fails);
    return builder_waits(caller);
}

static void child_fails(void) {
    run_scope(outlives_failing_child);
}

static k_result leaves_two_children(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "sibling", builder_waits);
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_fails);
    return builder_returns(caller);
}

static void child_fails_with_sibling(void) {
    run_scope(leaves_two_children);
}

static const k_case cases[] = {
    {"builder/coroutine-scope/block-throws", "BUILDER-19", "context dispatchers jobs builders",
     block_fails, K_WITH(COROUTINE_SCOPE),
     "main  block   thrown error\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/other-dispatcher-block-throws", "BUILDER-19",
     "context dispatchers jobs builders", block_fails, K_WITH(OTHER_DISPATCHER),
     "main  block   thrown error\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/coroutine-scope/block-throws-and-cancels-a-child", "BUILDER-19",
     "context cancellable dispatchers jobs builders", block_fails_with_child,
     K_WITH(COROUTINE_SCOPE),
     "main  waiting\n"
     "main  block   thrown error\n"
     "main  child   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/supervisor-scope/block-throws-and-cancels-a-child", "BUILDER-19",
     "context cancellable dispatchers jobs builders", block_fails_with_child,
     K_WITH(SUPERVISOR_SCOPE),
     "main  waiting\n"
     "main  block   thrown error\n"
     "main  child   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/same-dispatcher-block-throws-and-cancels-a-child", "BUILDER-19",
     "context cancellable dispatchers jobs builders", block_fails_with_child,
     K_WITH(SAME_DISPATCHER),
     "main  waiting\n"
     "main  block   thrown error\n"
     "main  child   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/coroutine-scope/child-fails-and-cancels-the-block", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_fails, K_WITH(COROUTINE_SCOPE),
     "main  waiting\n"
     "main  child   thrown error\n"
     "main  block   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/same-dispatcher-child-fails-and-cancels-the-block", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_fails, K_WITH(SAME_DISPATCHER),
     "main  waiting\n"
     "main  child   thrown error\n"
     "main  block   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/other-dispatcher-child-fails-and-cancels-the-block", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_fails, K_WITH(OTHER_DISPATCHER),
     "main  waiting\n"
     "main  child   thrown error\n"
     "main  block   thrown CancellationException#1\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/coroutine-scope/child-fails-and-cancels-a-sibling", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_fails_with_sibling,
     K_WITH(COROUTINE_SCOPE),
     "main  waiting\n"
     "main  child    thrown error\n"
     "main  block    value \"value\"\n"
     "main  sibling  thrown CancellationException#1\n"
     "main  scope    thrown error\n"
     "main  caller   active\n"},
    {"builder/supervisor-scope/block-throws", "BUILDER-19", "context dispatchers jobs builders",
     block_fails, K_WITH(SUPERVISOR_SCOPE),
     "main  block   thrown error\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/same-dispatcher-block-throws", "BUILDER-19",
     "context dispatchers jobs builders", block_fails, K_WITH(SAME_DISPATCHER),
     "main  block   thrown error\n"
     "main  scope   thrown error\n"
     "main  caller  active\n"},
    {"builder/with-context/other-dispatcher-block-throws-and-cancels-a-child", "BUILDER-19",
     "context cancellable dispatchers jobs builders", block_fails_with_child,
     K_WITH(OTHER_DISPATCHER),
     "main  waiting\n"
     "main  block    thrown error\n"
     "main  child    thrown CancellationException#1\n"
     "main  scope    thrown error\n"
     "main  caller   active\n"},
};
K_CASES(cases);
