/* Values that a builder could take for something else: the marker, a failure, a state of its job.
 */
#include "shared.h"

static k_ref given;

static k_result returns_given(k_ref caller) {
    (void)caller;
    return k_return(given);
}

static void from_scope(k_ref value) {
    given = value;
    builder_enter((builder_scope)k_parameter(), k_queue_dispatcher("queue"), returns_given);
    k_run_all();
}

static void from_scope_later(k_ref value) {
    builder_enter((builder_scope)k_parameter(), k_queue_dispatcher("queue"), builder_holds);
    k_run_all();
    k_resume(k_unpark(), value);
    k_run_all();
}

static void from_scope_at_once(k_ref value) {
    given = value;
    builder_with(k_unconfined(), k_queue_dispatcher("queue"), returns_given);
    k_run_all();
}

static void from_async(k_ref value) {
    given = value;
    k_ref block = builder_block("block", returns_given);
    k_ref deferred = k_async(k_queue_dispatcher("queue"), (kcts_start)k_parameter(), block);
    k_run_all();
    builder_await(deferred);
}

static void with_equals(void (*pass)(k_ref value)) {
    pass(k_liar());
    pass(k_touchy());
}

static void with_own_objects(void (*pass)(k_ref value)) {
    k_ref job = k_named("job", k_job(NULL));
    pass(k_error("error"));
    pass(k_cancellation("stop"));
    pass(job);
    pass(k_named("handle", k_invoke_on_completion(job, k_lambda(k_ignore))));
    pass(NULL);
    (void)k_complete(job);
}

static void scope_equals(void) {
    with_equals(from_scope);
}

static void scope_equals_later(void) {
    with_equals(from_scope_later);
}

static void scope_equals_at_once(void) {
    with_equals(from_scope_at_once);
}

static void async_equals(void) {
    with_equals(from_async);
}

static void scope_objects(void) {
    with_own_objects(from_scope);
}

static void async_objects(void) {
    with_own_objects(from_async);
}

static const char scope_gives_both[] =
    "main  block  value liar\n"
    "main  scope  value liar\n"
    "main  block  value touchy\n"
    "main  scope  value touchy\n";

static const char scope_gives_both_later[] =
    "main  holding\n"
    "main  block  value liar\n"
    "main  scope  value liar\n"
    "main  holding\n"
    "main  block  value touchy\n"
    "main  scope  value touchy\n";

static const char scope_gives_objects[] =
    "main  block  value error\n"
    "main  scope  value error\n"
    "main  block  value stop\n"
    "main  scope  value stop\n"
    "main  block  value job\n"
    "main  scope  value job\n"
    "main  block  value handle\n"
    "main  scope  value handle\n"
    "main  block  value null\n"
    "main  scope  value null\n";

static const k_case cases[] = {
    {"builder/equals/coroutine-scope", "BUILDER-16 RESULT-9", "dispatchers builders equality",
     scope_equals, K_WITH(COROUTINE_SCOPE), scope_gives_both},
    {"builder/equals/supervisor-scope", "BUILDER-16 RESULT-9", "dispatchers builders equality",
     scope_equals, K_WITH(SUPERVISOR_SCOPE), scope_gives_both},
    {"builder/equals/with-context-same-dispatcher", "BUILDER-16 RESULT-9",
     "context dispatchers builders equality", scope_equals, K_WITH(SAME_DISPATCHER),
     scope_gives_both},
    {"builder/equals/with-context-unconfined", "BUILDER-29 RESULT-9",
     "dispatchers builders equality", scope_equals_at_once, NULL, scope_gives_both},
    {"builder/equals/with-context-other-dispatcher-after-suspending", "BUILDER-29 RESULT-9",
     "dispatchers builders equality", scope_equals_later, K_WITH(OTHER_DISPATCHER),
     scope_gives_both_later},
    {"builder/equals/coroutine-scope-after-suspending", "BUILDER-18 RESULT-9",
     "dispatchers builders equality", scope_equals_later, K_WITH(COROUTINE_SCOPE),
     scope_gives_both_later},
    {"builder/equals/undispatched-async", "BUILDER-5 BUILDER-14 RESULT-9",
     "dispatchers deferred builders equality", async_equals, K_WITH(KCTS_START_UNDISPATCHED),
     "main  block  value liar\n"
     "main  await  value liar\n"
     "main  block  value touchy\n"
     "main  await  value touchy\n"},
    {"builder/own-objects/coroutine-scope", "BUILDER-16", "dispatchers jobs builders",
     scope_objects, K_WITH(COROUTINE_SCOPE), scope_gives_objects},
    {"builder/own-objects/with-context-other-dispatcher", "BUILDER-29", "dispatchers jobs builders",
     scope_objects, K_WITH(OTHER_DISPATCHER), scope_gives_objects},
    {"builder/own-objects/async", "BUILDER-14", "dispatchers jobs deferred builders", async_objects,
     K_WITH(KCTS_START_DEFAULT),
     "main  block  value error\n"
     "main  await  value error\n"
     "main  block  value stop\n"
     "main  await  value stop\n"
     "main  block  value job\n"
     "main  await  value job\n"
     "main  block  value handle\n"
     "main  await  value handle\n"
     "main  block  value null\n"
     "main  await  value null\n"},
};
K_CASES(cases);
