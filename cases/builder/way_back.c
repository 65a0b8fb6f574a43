/* A caller that is cancelled when its scope is over, and before it continues. */
#include "shared.h"

static k_result leaves_child(k_ref caller) {
    builder_child_elsewhere(caller, KCTS_START_UNDISPATCHED, builder_holds);
    return builder_returns(caller);
}

/* What holds is resumed in place, so only the caller is left in the queue. */
static void end_then_cancel(builder_body *body, k_result ending) {
    k_ref caller = k_job(NULL);
    builder_enter((builder_scope)k_parameter(), builder_context(caller), body);
    k_run_all();
    k_resume_with(k_unpark(), ending);
    k_log("cancelling");
    builder_stop(caller);
    k_run_all();
}

static void after_child(void) {
    end_then_cancel(leaves_child, k_return(k_int(1)));
}

static void after_block(void) {
    end_then_cancel(builder_holds, k_return(k_int(1)));
}

static void after_failure(void) {
    end_then_cancel(builder_holds, k_throw(k_error("error")));
}

static void cancel_then_fail(void) {
    k_ref caller = k_job(NULL);
    k_ref context = builder_context(caller);
    if (k_parameter())
        context = k_plus(context, k_unconfined());
    builder_enter(OTHER_DISPATCHER, context, builder_holds);
    k_run_all();
    builder_stop(caller);
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_run_all();
}

static const k_case cases[] = {
    {"builder/coroutine-scope/value-is-lost-on-the-way-back", "BUILDER-23",
     "context dispatchers jobs builders", after_child, K_WITH(COROUTINE_SCOPE),
     "main  holding\n"
     "main  block  value \"value\"\n"
     "main  child  value 1\n"
     "main  cancelling\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/supervisor-scope/value-is-lost-on-the-way-back", "BUILDER-23",
     "context dispatchers jobs builders", after_child, K_WITH(SUPERVISOR_SCOPE),
     "main  holding\n"
     "main  block  value \"value\"\n"
     "main  child  value 1\n"
     "main  cancelling\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/same-dispatcher-value-is-lost-on-the-way-back", "BUILDER-23",
     "context dispatchers jobs builders", after_child, K_WITH(SAME_DISPATCHER),
     "main  holding\n"
     "main  block  value \"value\"\n"
     "main  child  value 1\n"
     "main  cancelling\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/other-dispatcher-value-is-lost-on-the-way-back", "BUILDER-23",
     "context dispatchers jobs builders", after_block, K_WITH(OTHER_DISPATCHER),
     "main  holding\n"
     "main  block  value 1\n"
     "main  cancelling\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/other-dispatcher-failure-survives-the-way-back", "BUILDER-24",
     "context dispatchers jobs builders", after_failure, K_WITH(OTHER_DISPATCHER),
     "main  holding\n"
     "main  block  thrown error\n"
     "main  cancelling\n"
     "main  scope  thrown error\n"},
    {"builder/with-context/failure-is-lost-to-a-cancelled-unconfined-caller", "BUILDER-24",
     "context dispatchers jobs builders", cancel_then_fail, K_WITH(true),
     "main  holding\n"
     "main  block  thrown error\n"
     "main  scope  thrown stop\n"},
    {"builder/with-context/failure-reaches-a-caller-that-was-cancelled-first", "BUILDER-24",
     "context dispatchers jobs builders", cancel_then_fail, K_WITH(false),
     "main  holding\n"
     "main  block  thrown error\n"
     "main  scope  thrown error\n"},
};
K_CASES(cases);
