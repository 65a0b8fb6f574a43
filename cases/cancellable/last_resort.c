/* A cancellation handler that throws, in a context with no CoroutineExceptionHandler. */
#include "shared.h"

static k_result log_cause(k_ref exception) {
    k_log_value("last-resort-cause", k_cause(exception));
    return k_return_unit();
}

static void handler_throws(void) {
    start_cancellable(k_queue_dispatcher("queue"), k_park);
    k_ref continuation = k_unpark();
    k_must(k_invoke_on_cancellation(continuation, k_thrower("error")));
    k_install_uncaught(k_lambda(log_cause));
    k_result cancelled = K_TRY(cancellable, cancel(continuation, k_error("cause")));
    k_install_uncaught(NULL);
    k_log_result("cancel", cancelled);
    k_run_all();
}

static const k_case cases[] = {
    {"cancellable/handler/throws-to-the-last-resort", "CANCELLABLE-16",
     "exceptions cancellable dispatchers uncaught", handler_throws, NULL,
     "main  start              suspended\n"
     "main  last-resort-cause  error\n"
     "main  cancel             value true\n"
     "main  completion         thrown cause\n"},
};
K_CASES(cases);
