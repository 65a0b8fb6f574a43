/* A completion that throws inside a task, or inside the event loop. */
#include "shared.h"

static k_result throw_error(k_result result) {
    (void)result;
    return k_throw(k_error("error"));
}

static k_result log_cause(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("reported-cause", k_cause(arguments[1]));
    return k_return_unit();
}

static void start_on(k_ref dispatcher) {
    k_ref context = k_plus(k_exception_handler(k_lambda_with(log_cause, NULL)), dispatcher);
    k_ref completion = k_continuation(context, throw_error);
    k_log_outcome("start", k_start_coroutine(logging("block"), NULL, completion));
}

static void in_a_task(void) {
    start_on(k_dispatcher(k_always, keep_task, NULL));
    k_log_outcome("task", k_run(k_lookup("task")));
}

static void unconfined(void) {
    start_on(k_unconfined());
    start_quietly(k_unconfined(), logging("next"));
}

static const k_case cases[] = {
    {"dispatch/throwing-completion/in-a-task", "DISPATCH-8",
     "exceptions create context dispatchers jobs", in_a_task, NULL,
     "main  dispatch\n"
     "main  start           returned\n"
     "main  block\n"
     "main  reported-cause  error\n"
     "main  task            returned\n"},
    {"dispatch/throwing-completion/unconfined", "DISPATCH-8",
     "exceptions create context dispatchers jobs", unconfined, NULL,
     "main  block\n"
     "main  reported-cause  error\n"
     "main  start           returned\n"
     "main  next\n"},
};
K_CASES(cases);
