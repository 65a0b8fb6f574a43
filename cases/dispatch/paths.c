/* Each way in which a coroutine comes to its dispatcher: what that is asked, and what it gets. */
#include "shared.h"

static k_ref asked_with, given_with, task;

static k_result note_question(k_ref context) {
    asked_with = k_get(context, k_lookup("key"));
    return k_return(k_bool(k_parameter()));
}

static k_result note_task(void *data, const k_ref *arguments) {
    (void)data;
    given_with = k_get(arguments[0], k_lookup("key"));
    task = k_keep(arguments[1]);
    return k_return_unit();
}

/* Logs the element that each method has found in its context, and runs the task. */
static void report(const char *path) {
    k_log_value(path, asked_with);
    if (task) {
        k_log_value("dispatch", given_with);
        k_must(k_run(task));
    }
    asked_with = given_with = task = NULL;
}

static void run_until_suspended(k_ref function, k_ref completion) {
    k_result outcome = k_start_unintercepted_or_return(function, NULL, completion);
    if (!k_is_suspended(outcome))
        k_log_result("did-not-suspend", outcome);
}

static k_ref suspended(k_ref completion, k_body *body) {
    run_until_suspended(k_function(body), completion);
    asked_with = NULL;
    return k_unpark();
}

static void takes_each_path(void) {
    asked_with = given_with = task = NULL;
    k_ref element = k_element("element", k_named("key", k_key()));
    k_ref completion = k_completion(k_plus(element, k_dispatcher(note_question, note_task, NULL)));
    k_resume_with_exception(suspended(completion, waits), k_error("error"));
    report("plain-failure");
    k_resume(suspended(completion, waits_cancellably), k_int(1));
    report("resume");
    (void)k_cancel_continuation(suspended(completion, waits_cancellably), k_error("cause"));
    report("cancel");
    run_until_suspended(yielding("a", 1), completion);
    report("yield");
}

static const k_case cases[] = {
    {"dispatch/paths/dispatch-is-needed", "DISPATCH-1 DISPATCH-3 DISPATCH-14",
     "safe context cancellable dispatchers", takes_each_path, K_WITH(true),
     "main  before\n"
     "main  plain-failure  element\n"
     "main  dispatch       element\n"
     "main  completion     thrown error\n"
     "main  resume         element\n"
     "main  dispatch       element\n"
     "main  completion     value 1\n"
     "main  cancel         element\n"
     "main  dispatch       element\n"
     "main  completion     thrown cause\n"
     "main  a              1\n"
     "main  yield          element\n"
     "main  dispatch       element\n"
     "main  completion     value unit\n"},
    {"dispatch/paths/no-dispatch-is-needed", "DISPATCH-2 DISPATCH-3 DISPATCH-14",
     "safe context cancellable dispatchers", takes_each_path, K_WITH(false),
     "main  before\n"
     "main  completion     thrown error\n"
     "main  plain-failure  element\n"
     "main  completion     value 1\n"
     "main  resume         element\n"
     "main  completion     thrown cause\n"
     "main  cancel         element\n"
     "main  a              1\n"
     "main  yield          element\n"
     "main  dispatch       element\n"
     "main  completion     value unit\n"},
};
K_CASES(cases);
