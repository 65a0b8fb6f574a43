/* A dispatcher as an element of the context, and the context as its argument. */
#include "shared.h"

static void replaces_the_one_before(void) {
    k_ref context = k_plus(k_queue_dispatcher("first"), k_queue_dispatcher("second"));
    k_log_value("interceptor", k_get(context, k_interceptor_key()));
    k_log_dispatches();
    start_quietly(context, logging("block"));
    k_run_all();
}

static k_ref seen_by_question, seen_by_dispatch;

static k_result note_question(k_ref context) {
    seen_by_question = k_get(context, k_lookup("key"));
    return k_always(context);
}

static k_result note_dispatch(void *data, const k_ref *arguments) {
    (void)data;
    seen_by_dispatch = k_get(arguments[0], k_lookup("key"));
    return k_run(arguments[1]);
}

static void is_the_coroutines(void) {
    k_ref key = k_named("key", k_key());
    k_ref dispatcher = k_dispatcher(note_question, note_dispatch, NULL);
    seen_by_question = seen_by_dispatch = NULL;
    start_quietly(k_plus(k_element("element", key), dispatcher), logging("block"));
    k_log_value("is-dispatch-needed", seen_by_question);
    k_log_value("dispatch", seen_by_dispatch);
}

static k_result leave_alone(k_ref continuation) {
    return k_return(continuation);
}

static void yield_with_plain_interceptor(void) {
    start_in_place(k_interceptor(leave_alone, leave_alone), yielding("a", 2));
}

static const k_case cases[] = {
    {"dispatch/context/dispatcher-replaces-the-one-before", "DISPATCH-4",
     "create context interception dispatchers", replaces_the_one_before, NULL,
     "main  interceptor  second\n"
     "main  dispatch     second\n"
     "main  block\n"},
    {"dispatch/context/argument-is-the-coroutines", "DISPATCH-3", "create context dispatchers",
     is_the_coroutines, NULL,
     "main  block\n"
     "main  is-dispatch-needed  element\n"
     "main  dispatch            element\n"},
    {"dispatch/context/yield-needs-more-than-an-interceptor", "DISPATCH-15",
     "interception dispatchers", yield_with_plain_interceptor, NULL,
     "main  a      1\n"
     "main  a      2\n"
     "main  start  value unit\n"},
};
K_CASES(cases);
