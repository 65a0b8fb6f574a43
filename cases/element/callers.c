/*
 * The block of withContext ends in a task of another dispatcher, which has set its element. The
 * caller goes on in that task, as it has no dispatcher that would give it one of its own.
 */
#include <case.h>

static void leaves_in_each_way(k_ref context) {
    k_ref element = k_thread_local_element("a", k_key()), queue = k_queue_dispatcher("queue");
    k_code returns = k_steps(s_with_context(queue, k_steps(s_log_thread_local("there"))));
    k_code fails = k_steps(s_with_context(queue, k_steps(s_throw("error"))));
    k_code caller = k_steps(s_with_context(element, returns), s_log_thread_local("value"),
                            s_log_ending("inner", k_steps(s_with_context(element, fails))),
                            s_log_thread_local("failure"));
    k_must(k_start_coroutine(k_function_of(0, caller), NULL, k_completion(context)));
    k_run_all();
    k_log_thread_local("after");
}

static void without_interceptor(void) {
    leaves_in_each_way(NULL);
}

static k_result unchanged(k_ref continuation) {
    return k_return(continuation);
}

static void with_plain_interceptor(void) {
    leaves_in_each_way(k_interceptor(unchanged, k_ignore));
}

static const char has_none_afterwards[] =
    "main  there       a\n"
    "main  value       null\n"
    "main  inner       thrown error\n"
    "main  failure     null\n"
    "main  completion  value unit\n"
    "main  after       null\n";

#define NEEDS "create context threads dispatchers builders thread-elements"

static const k_case cases[] = {
    {"element/callers/without-an-interceptor", "ELEMENT-3", NEEDS, without_interceptor, NULL,
     has_none_afterwards},
    {"element/callers/with-a-plain-interceptor", "ELEMENT-3", NEEDS " interception",
     with_plain_interceptor, NULL, has_none_afterwards},
};
K_CASES(cases);
