/* A CoroutineExceptionHandler that throws, under a builder that has more to do. */
#include "shared.h"

static k_result log_last_resort(k_ref exception) {
    (void)exception;
    k_log("last-resort");
    return k_return_unit();
}

static k_result leaves_failing_child(k_ref caller) {
    (void)builder_child(caller, (kcts_start)k_parameter(), "child", builder_fails);
    return builder_returns(caller);
}

static void handler_throws(void) {
    k_ref context = k_plus(k_exception_handler(k_thrower("broken")), k_queue_dispatcher("queue"));
    k_install_uncaught(k_lambda(log_last_resort));
    builder_enter(SUPERVISOR_SCOPE, context, leaves_failing_child);
    k_run_all();
    k_install_uncaught(NULL);
}

static const k_case cases[] = {
    {"builder/supervisor-scope/outlasts-a-handler-that-throws", "BUILDER-21",
     "context dispatchers jobs builders uncaught", handler_throws, K_WITH(KCTS_START_DEFAULT),
     "main  block  value \"value\"\n"
     "main  child  thrown error\n"
     "main  last-resort\n"
     "main  scope  value \"value\"\n"},
    {"builder/launch/undispatched-does-not-throw-what-its-handler-does", "BUILDER-12",
     "context dispatchers jobs builders uncaught", handler_throws, K_WITH(KCTS_START_UNDISPATCHED),
     "main  child  thrown error\n"
     "main  last-resort\n"
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"},
};
K_CASES(cases);
