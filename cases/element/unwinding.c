/* A ThreadContextElement is restored, once, however the code that it wraps is left. */
#include <case.h>

static int depth;

static k_result count(void *change, const k_ref *arguments) {
    (void)arguments;
    depth += *(int *)change;
    return k_return_unit();
}

static k_ref counting_element(k_ref key) {
    static int up = 1, down = -1;
    depth = 0;
    return K_GET(thread_elements,
                 element_new(key, k_lambda_with(count, &up), k_lambda_with(count, &down)));
}

static k_result throw_error(k_result result) {
    (void)result;
    return k_throw(k_error("error"));
}

static k_result log_report(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    k_log("reported");
    return k_return_unit();
}

static void end_badly(k_ref context, k_code body) {
    context = k_plus(context, k_exception_handler(k_lambda_with(log_report, NULL)));
    k_ref gate = k_lookup("gate");
    k_must(k_start_coroutine(k_function_of(0, body), NULL, k_continuation(context, throw_error)));
    k_run_all_catching();
    (void)k_complete(gate);
    k_run_all_catching();
    k_log_int("unrestored", depth);
    k_launch(k_unconfined(), KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("next"))));
}

enum {
    NO_WAIT,
    CANCELLABLE_WAIT,
    WAIT_FOR_A_CHILD,
    WAITS
};

/* The child replaces the element of this key, so that it has no part in the count. */
static k_code waiting(int wait, k_ref key) {
    k_ref gate = k_named("gate", k_job(NULL));
    k_code joins = k_steps(s_join(gate));
    k_ref other = k_plus(k_queue_dispatcher("other"), k_thread_local_element("b", key));
    k_code child = k_steps(s_launch(other, KCTS_START_DEFAULT, joins));
    return wait == NO_WAIT            ? k_steps(s_value(k_unit()))
           : wait == CANCELLABLE_WAIT ? joins
                                      : k_steps(s_coroutine_scope(child));
}

static void completion_throws(void) {
    k_ref key = k_key();
    k_ref dispatcher = k_parameter() ? k_unconfined() : k_queue_dispatcher("queue");
    for (int wait = NO_WAIT; wait < WAITS; wait++) {
        end_badly(k_plus(dispatcher, counting_element(key)), waiting(wait, key));
        end_badly(dispatcher, k_steps(s_with_context(counting_element(key), waiting(wait, key))));
    }
}

static k_result looks_after_with_context(k_frame *f, k_result in) {
    k_ref key = k_key();
    K_SUSPEND_ONCE(k_with_context(counting_element(key),
                                  k_function_of(K_IN_SCOPE, waiting(f->n, key)), f->self));
    k_log_int("outside", depth);
    return in;
}

static void block_returns(void) {
    k_ref dispatcher = k_parameter() ? k_unconfined() : k_queue_dispatcher("queue");
    for (int wait = CANCELLABLE_WAIT; wait < WAITS; wait++) {
        k_launch(dispatcher, KCTS_START_DEFAULT,
                 k_scope_block(looks_after_with_context, .n = wait));
        k_run_all();
        (void)k_complete(k_lookup("gate"));
        k_run_all();
        k_log_int("unrestored", depth);
    }
}

static void unconfined_start(void) {
    k_ref context = k_plus(k_unconfined(), counting_element(k_key()));
    k_must(k_start_coroutine(k_function_of(0, k_steps(s_value(k_unit()))), NULL,
                             k_completion(context)));
    k_log_int("unrestored", depth);
}

static void undispatched_block_throws(void) {
    k_async(k_plus(k_scope_of(NULL), counting_element(k_key())), KCTS_START_UNDISPATCHED,
            k_function_of(K_IN_SCOPE, k_steps(s_throw("error"))));
    k_log_int("unrestored", depth);
}

static void flow_throws(void) {
    k_ref fails = k_flow_on(k_flow(k_steps(s_throw("upstream"))), counting_element(k_key()));
    k_calls("collect", k_steps(s_collect(fails, k_steps(s_log("got")))));
    k_run_all();
    k_log_int("unrestored", depth);
}

#define RESTORED                                                                                   \
    "main  reported\n"                                                                             \
    "main  unrestored  0\n"                                                                        \
    "main  next\n"

static const char always_restored[] = RESTORED RESTORED RESTORED RESTORED RESTORED RESTORED;

static const char restored_at_the_return[] =
    "main  outside     0\n"
    "main  unrestored  0\n"
    "main  outside     0\n"
    "main  unrestored  0\n";

#define NEEDS "context threads dispatchers jobs builders thread-elements"

static const k_case cases[] = {
    {"element/unwinding/completion-throws-in-a-task", "ELEMENT-2 ELEMENT-3 DISPATCH-8",
     NEEDS " create", completion_throws, K_WITH(false), always_restored},
    {"element/unwinding/completion-throws-on-unconfined", "ELEMENT-2 ELEMENT-3 DISPATCH-8",
     NEEDS " create", completion_throws, K_WITH(true), always_restored},
    {"element/unwinding/with-context-returns-in-a-task", "ELEMENT-2 ELEMENT-3", NEEDS,
     block_returns, K_WITH(false), restored_at_the_return},
    {"element/unwinding/with-context-returns-on-unconfined", "ELEMENT-2 ELEMENT-3", NEEDS,
     block_returns, K_WITH(true), restored_at_the_return},
    {"element/unwinding/completion-returns-on-unconfined", "ELEMENT-2",
     "create context threads dispatchers thread-elements", unconfined_start, NULL,
     "main  completion  value unit\n"
     "main  unrestored  0\n"},
    {"element/unwinding/undispatched-block-throws-at-once", "ELEMENT-2", NEEDS,
     undispatched_block_throws, NULL, "main  unrestored  0\n"},
    {"element/unwinding/upstream-of-flow-on-throws-at-once", "ELEMENT-4",
     NEEDS " flows channel-flows", flow_throws, NULL,
     "main  collect     thrown upstream\n"
     "main  unrestored  0\n"},
};
K_CASES(cases);
