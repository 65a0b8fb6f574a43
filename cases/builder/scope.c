/* A scope that returns: where its block runs, and what it waits for. */
#include "shared.h"

static builder_scope scope(void) {
    return (builder_scope)k_parameter();
}

static void returns(void) {
    builder_enter(scope(), k_queue_dispatcher("queue"), builder_returns);
    k_log("called");
    k_run_all();
}

static k_result leaves_child(k_ref caller) {
    builder_child_elsewhere(caller, KCTS_START_DEFAULT, builder_holds);
    return builder_returns(caller);
}

static void waits_for_child(void) {
    builder_enter(scope(), k_queue_dispatcher("queue"), leaves_child);
    k_run_all();
    k_resume(k_unpark(), k_int(1));
    k_log("resumed");
    k_run_all();
}

static k_result leaves_lazy_child(k_ref caller) {
    (void)k_named("lazy", builder_child(caller, KCTS_START_LAZY, "child", builder_returns));
    return builder_returns(caller);
}

static void waits_for_lazy_child(void) {
    builder_enter(COROUTINE_SCOPE, k_queue_dispatcher("queue"), leaves_lazy_child);
    k_run_all();
    k_log("cancelling");
    builder_stop(k_lookup("lazy"));
    k_run_all();
}

static void block_ends_last(void) {
    builder_enter(scope(), k_queue_dispatcher("queue"), builder_holds);
    k_run_all();
    k_resume(k_unpark(), k_int(1));
    k_log("resumed");
    k_run_all();
}

static void own_dispatcher_again(void) {
    k_ref dispatcher = k_queue_dispatcher("queue");
    builder_with(dispatcher, k_plus(dispatcher, k_element("element", k_key())), builder_holds);
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log("resumed");
}

static const k_case cases[] = {
    {"builder/coroutine-scope/returns-in-place", "BUILDER-16", "dispatchers builders", returns,
     K_WITH(COROUTINE_SCOPE),
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"
     "main  called\n"},
    {"builder/supervisor-scope/returns-in-place", "BUILDER-16", "dispatchers builders", returns,
     K_WITH(SUPERVISOR_SCOPE),
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"
     "main  called\n"},
    {"builder/with-context/same-context-returns-in-place", "BUILDER-16",
     "context dispatchers builders", returns, K_WITH(SAME_CONTEXT),
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"
     "main  called\n"},
    {"builder/with-context/same-dispatcher-returns-in-place", "BUILDER-16",
     "context dispatchers builders", returns, K_WITH(SAME_DISPATCHER),
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"
     "main  called\n"},
    {"builder/with-context/other-dispatcher-starts-as-a-task", "BUILDER-29", "dispatchers builders",
     returns, K_WITH(OTHER_DISPATCHER),
     "main  called\n"
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"},
    {"builder/coroutine-scope/waits-for-a-child", "BUILDER-18", "context dispatchers builders",
     waits_for_child, K_WITH(COROUTINE_SCOPE),
     "main  block  value \"value\"\n"
     "main  holding\n"
     "main  child  value 1\n"
     "main  resumed\n"
     "main  scope  value \"value\"\n"},
    {"builder/supervisor-scope/waits-for-a-child", "BUILDER-18", "context dispatchers builders",
     waits_for_child, K_WITH(SUPERVISOR_SCOPE),
     "main  block  value \"value\"\n"
     "main  holding\n"
     "main  child  value 1\n"
     "main  resumed\n"
     "main  scope  value \"value\"\n"},
    {"builder/with-context/same-dispatcher-waits-for-a-child", "BUILDER-18",
     "context dispatchers builders", waits_for_child, K_WITH(SAME_DISPATCHER),
     "main  block  value \"value\"\n"
     "main  holding\n"
     "main  child  value 1\n"
     "main  resumed\n"
     "main  scope  value \"value\"\n"},
    {"builder/with-context/other-dispatcher-waits-for-a-child", "BUILDER-18",
     "context dispatchers builders", waits_for_child, K_WITH(OTHER_DISPATCHER),
     "main  block  value \"value\"\n"
     "main  holding\n"
     "main  child  value 1\n"
     "main  resumed\n"
     "main  scope  value \"value\"\n"},
    {"builder/coroutine-scope/waits-for-a-lazy-child", "BUILDER-18",
     "context dispatchers jobs builders", waits_for_lazy_child, NULL,
     "main  block  value \"value\"\n"
     "main  cancelling\n"
     "main  scope  value \"value\"\n"},
    {"builder/coroutine-scope/continues-in-place", "BUILDER-26", "dispatchers builders",
     block_ends_last, K_WITH(COROUTINE_SCOPE),
     "main  holding\n"
     "main  block  value 1\n"
     "main  scope  value 1\n"
     "main  resumed\n"},
    {"builder/supervisor-scope/continues-in-place", "BUILDER-26", "dispatchers builders",
     block_ends_last, K_WITH(SUPERVISOR_SCOPE),
     "main  holding\n"
     "main  block  value 1\n"
     "main  scope  value 1\n"
     "main  resumed\n"},
    {"builder/with-context/same-dispatcher-continues-in-place", "BUILDER-28",
     "context dispatchers builders", block_ends_last, K_WITH(SAME_DISPATCHER),
     "main  holding\n"
     "main  block  value 1\n"
     "main  scope  value 1\n"
     "main  resumed\n"},
    {"builder/with-context/other-dispatcher-continues-as-a-task", "BUILDER-29",
     "dispatchers builders", block_ends_last, K_WITH(OTHER_DISPATCHER),
     "main  holding\n"
     "main  block  value 1\n"
     "main  resumed\n"
     "main  scope  value 1\n"},
    {"builder/with-context/own-dispatcher-is-no-change", "BUILDER-16 BUILDER-19 BUILDER-28",
     "context dispatchers builders", own_dispatcher_again, NULL,
     "main  holding\n"
     "main  block  thrown error\n"
     "main  scope  thrown error\n"
     "main  resumed\n"},
    {"builder/with-context/same-context-continues-in-place", "BUILDER-28",
     "context dispatchers builders", block_ends_last, K_WITH(SAME_CONTEXT),
     "main  holding\n"
     "main  block    value 1\n"
     "main  scope    value 1\n"
     "main  resumed\n"},
};
K_CASES(cases);
