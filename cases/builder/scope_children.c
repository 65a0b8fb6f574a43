/* What a scope's children do to it once its block has returned. */
#include "shared.h"

static k_result leaves_slow_and_quick(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "slow", builder_holds);
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "quick", builder_waits);
    return builder_returns(caller);
}

static void cancelled_with_children(void) {
    builder_stop(builder_run_scope(leaves_slow_and_quick));
    k_run_all();
    k_log("idle");
    k_resume(k_unpark(), k_int(1));
    k_run_all();
}

static k_result leaves_async_and_launch(k_ref caller) {
    k_ref block = builder_block("async", builder_holds);
    (void)k_async(k_context_of(caller), KCTS_START_UNDISPATCHED, block);
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "launch", builder_holds);
    return builder_returns(caller);
}

static void children_fail(void) {
    k_ref caller = builder_run_scope(leaves_async_and_launch), first = k_error("first");
    k_resume_with_exception(k_unpark(), first);
    k_run_all();
    k_resume_with_exception(k_unpark(), k_error("second"));
    k_run_all();
    k_log_value("suppressed", k_suppressed(first, 0));
    (void)k_complete(caller);
}

static void child_is_cancelled(void) {
    k_ref caller = builder_run_scope(leaves_slow_and_quick);
    k_resume_with_exception(k_unpark(), k_cancellation("stop"));
    k_run_all();
    k_resume(k_unpark(), k_int(1));
    k_run_all();
    (void)k_complete(caller);
}

static const char waits_although_cancelled[] =
    "main  holding\n"
    "main  waiting\n"
    "main  block    value \"value\"\n"
    "main  quick    thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
    "main  idle\n"
    "main  slow     value 1\n"
    "main  scope    thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n";

static const char throws_the_first[] =
    "main  holding\n"
    "main  holding\n"
    "main  block       value \"value\"\n"
    "main  async       thrown first\n"
    "main  launch      thrown second\n"
    "main  scope       thrown first\n"
    "main  suppressed  second\n";

static const char keeps_its_value[] =
    "main  holding\n"
    "main  waiting\n"
    "main  block    value \"value\"\n"
    "main  slow     thrown stop\n"
    "main  quick    value 1\n"
    "main  scope    value \"value\"\n";

static const k_case cases[] = {
    {"builder/coroutine-scope/cancelled-and-waits-for-children", "BUILDER-18 BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_with_children,
     K_WITH(COROUTINE_SCOPE), waits_although_cancelled},
    {"builder/supervisor-scope/cancelled-and-waits-for-children", "BUILDER-18 BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_with_children,
     K_WITH(SUPERVISOR_SCOPE), waits_although_cancelled},
    {"builder/with-context/same-dispatcher-cancelled-and-waits-for-children",
     "BUILDER-18 BUILDER-22", "context cancellable dispatchers jobs builders",
     cancelled_with_children, K_WITH(SAME_DISPATCHER), waits_although_cancelled},
    {"builder/with-context/other-dispatcher-cancelled-and-waits-for-children",
     "BUILDER-18 BUILDER-22", "context cancellable dispatchers jobs builders",
     cancelled_with_children, K_WITH(OTHER_DISPATCHER), waits_although_cancelled},
    {"builder/coroutine-scope/late-failures-replace-the-value", "BUILDER-20 JOB-20",
     "exceptions context dispatchers jobs builders", children_fail, K_WITH(COROUTINE_SCOPE),
     throws_the_first},
    {"builder/with-context/same-dispatcher-late-failures-replace-the-value", "BUILDER-20 JOB-20",
     "exceptions context dispatchers jobs builders", children_fail, K_WITH(SAME_DISPATCHER),
     throws_the_first},
    {"builder/with-context/other-dispatcher-late-failures-replace-the-value", "BUILDER-20 JOB-20",
     "exceptions context dispatchers jobs builders", children_fail, K_WITH(OTHER_DISPATCHER),
     throws_the_first},
    {"builder/coroutine-scope/outlasts-a-cancelled-child", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_is_cancelled, K_WITH(COROUTINE_SCOPE),
     keeps_its_value},
    {"builder/with-context/same-dispatcher-outlasts-a-cancelled-child", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_is_cancelled, K_WITH(SAME_DISPATCHER),
     keeps_its_value},
    {"builder/with-context/other-dispatcher-outlasts-a-cancelled-child", "BUILDER-20",
     "context cancellable dispatchers jobs builders", child_is_cancelled, K_WITH(OTHER_DISPATCHER),
     keeps_its_value},
};
K_CASES(cases);
