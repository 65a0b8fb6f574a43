/* What a block finds in its context. */
#include "shared.h"

static k_ref outer_context(void) {
    k_ref kept = k_element("kept", k_named("kept-key", k_key()));
    k_ref old = k_element("old", k_named("replaced-key", k_key()));
    return k_plus(k_plus(kept, old), k_named("parent", k_job(NULL)));
}

/* The parent's children are numbered like the job, so the log shows whether they are the same. */
static k_result looks_around(k_ref caller) {
    k_ref context = k_context_of(caller);
    k_log_value("kept", k_get(context, k_lookup("kept-key")));
    k_log_value("replaced", k_get(context, k_lookup("replaced-key")));
    k_log_value("interceptor", k_get(context, k_interceptor_key()));
    k_log_value("job", builder_job_of(caller));
    k_for_each_child(k_lookup("parent"), k_logger("child"));
    return k_return_unit();
}

enum {
    LAUNCH,
    ASYNC
};

static void of_coroutine(void) {
    k_ref context = k_plus(outer_context(), k_queue_dispatcher("queue"));
    k_ref block = builder_block("block", looks_around);
    k_log_value("built", k_parameter() == LAUNCH ? k_launch(context, KCTS_START_DEFAULT, block)
                                                 : k_async(context, KCTS_START_DEFAULT, block));
    k_run_all();
    (void)k_complete(k_lookup("parent"));
}

static void of_scope(void) {
    builder_enter((builder_scope)k_parameter(), outer_context(), looks_around);
    (void)k_complete(k_lookup("parent"));
}

static void with_both(void) {
    k_ref context = k_plus(outer_context(), k_queue_dispatcher("queue"));
    k_ref added = k_plus(k_element("new", k_lookup("replaced-key")), k_queue_dispatcher("other"));
    builder_with(added, context, looks_around);
    k_run_all();
    (void)k_complete(k_lookup("parent"));
}

static void with_element(void) {
    k_ref context = k_plus(outer_context(), k_queue_dispatcher("queue"));
    builder_with(k_element("added", k_lookup("replaced-key")), context, looks_around);
    (void)k_complete(k_lookup("parent"));
}

static const k_case cases[] = {
    {"builder/launch/context-has-its-own-job", "BUILDER-9 BUILDER-10",
     "context interception dispatchers jobs builders", of_coroutine, K_WITH(LAUNCH),
     "main  built        object#1\n"
     "main  kept         kept\n"
     "main  replaced     old\n"
     "main  interceptor  queue\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"},
    {"builder/async/context-has-its-own-job", "BUILDER-9 BUILDER-10",
     "context interception dispatchers jobs builders", of_coroutine, K_WITH(ASYNC),
     "main  built        object#1\n"
     "main  kept         kept\n"
     "main  replaced     old\n"
     "main  interceptor  queue\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"},
    {"builder/coroutine-scope/has-its-own-job", "BUILDER-17", "context interception jobs builders",
     of_scope, K_WITH(COROUTINE_SCOPE),
     "main  kept         kept\n"
     "main  replaced     old\n"
     "main  interceptor  null\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"
     "main  scope        value unit\n"},
    {"builder/supervisor-scope/has-its-own-job", "BUILDER-17", "context interception jobs builders",
     of_scope, K_WITH(SUPERVISOR_SCOPE),
     "main  kept         kept\n"
     "main  replaced     old\n"
     "main  interceptor  null\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"
     "main  scope        value unit\n"},
    {"builder/with-context/same-context-has-its-own-job", "BUILDER-17",
     "context interception jobs builders", of_scope, K_WITH(SAME_CONTEXT),
     "main  kept         kept\n"
     "main  replaced     old\n"
     "main  interceptor  null\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"
     "main  scope        value unit\n"},
    {"builder/with-context/adds-and-replaces-elements", "BUILDER-17",
     "context interception dispatchers jobs builders", with_both, NULL,
     "main  kept         kept\n"
     "main  replaced     new\n"
     "main  interceptor  other\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"
     "main  scope        value unit\n"},
    {"builder/with-context/same-dispatcher-replaces-an-element", "BUILDER-17",
     "context interception dispatchers jobs builders", with_element, NULL,
     "main  kept         kept\n"
     "main  replaced     added\n"
     "main  interceptor  queue\n"
     "main  job          object#1\n"
     "main  child        object#1\n"
     "main  block        value unit\n"
     "main  scope        value unit\n"},
};
K_CASES(cases);
