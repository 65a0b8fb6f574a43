/* A child that fails in supervisorScope. */
#include "shared.h"

static k_result launches_two(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "sibling", builder_waits);
    (void)builder_child(caller, KCTS_START_DEFAULT, "child", builder_fails);
    return builder_waits(caller);
}

static void launch_fails(void) {
    k_ref caller = k_job(NULL);
    builder_enter(SUPERVISOR_SCOPE, builder_context(caller), launches_two);
    for (int i = 1; i <= 2; i++) {
        k_run_all();
        k_resume(k_unpark(), k_int(i));
    }
    k_run_all();
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static k_result leaves_failing_async(k_ref caller) {
    k_ref block = builder_block("child", builder_fails);
    (void)k_named("deferred", k_async(k_context_of(caller), KCTS_START_DEFAULT, block));
    return builder_returns(caller);
}

static void async_fails(void) {
    k_ref caller = k_job(NULL);
    builder_enter(SUPERVISOR_SCOPE, builder_context(caller), leaves_failing_async);
    k_run_all();
    builder_await(k_lookup("deferred"));
    (void)k_complete(caller);
}

static const k_case cases[] = {
    {"builder/supervisor-scope/failing-launch-is-reported", "BUILDER-21",
     "context cancellable dispatchers jobs builders", launch_fails, NULL,
     "main  waiting\n"
     "main  waiting\n"
     "main  child     thrown error\n"
     "main  reported  error\n"
     "main  sibling   value 1\n"
     "main  block     value 2\n"
     "main  scope     value 2\n"
     "main  caller    active\n"},
    {"builder/supervisor-scope/failing-async-is-kept", "BUILDER-21 BUILDER-13",
     "context dispatchers jobs deferred builders", async_fails, NULL,
     "main  block  value \"value\"\n"
     "main  child  thrown error\n"
     "main  scope  value \"value\"\n"
     "main  await  thrown error\n"},
};
K_CASES(cases);
