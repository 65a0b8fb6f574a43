/* The context of runBlocking's coroutine: what it takes from its argument, and not from its caller.
 */
#include "shared.h"

static k_result pass_on(k_ref frame, k_result result) {
    k_log("intercepted");
    return k_try_resume_with(frame, result);
}

static k_result wrap(k_ref frame) {
    return k_return(k_wrapper(frame, pass_on));
}

static void with_plain_interceptor(void) {
    k_ref key = k_key();
    k_ref interceptor = k_named("interceptor", k_interceptor(wrap, k_ignore));
    k_code code = k_steps(s_log_element("element", key), s_log_dispatcher("in-context"));
    k_log_outcome("run-blocking", k_run_blocking(k_plus(k_element("given", key), interceptor),
                                                 k_function_of(K_IN_SCOPE, code)));
}

static k_result log_child(k_ref child) {
    k_log_value("child", child);
    return k_return_unit();
}

static k_result list_parents_children(k_ref context) {
    (void)k_named("own-job", k_get(context, k_job_key()));
    k_for_each_child(k_lookup("parent"), k_lambda(log_child));
    return k_return_unit();
}

static void is_a_child(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_log_outcome("run-blocking", k_run_blocking(parent, scope_block_of(list_parents_children)));
    k_for_each_child(parent, k_lambda(log_child));
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void ignores_its_caller(void) {
    k_ref key = k_key();
    const k_step *inner = s_run_blocking(NULL, k_steps(s_yield(), s_log_element("element", key)));
    k_code outer = k_steps(s_cancel_self(), s_log_ending("inner", k_steps(inner)));
    k_log_ending("outer",
                 k_run_blocking(k_element("outer", key), k_function_of(K_IN_SCOPE, outer)));
}

static const k_case cases[] = {
    {"dispatch/blocking/uses-a-plain-interceptor", "DISPATCH-24 DISPATCH-28",
     "context interception blocking", with_plain_interceptor, NULL,
     "main  intercepted\n"
     "main  element       given\n"
     "main  in-context    interceptor\n"
     "main  run-blocking  returned\n"},
    {"dispatch/blocking/is-a-child-of-the-given-job", "DISPATCH-24 DISPATCH-29",
     "context jobs blocking", is_a_child, NULL,
     "main  child         own-job\n"
     "main  run-blocking  returned\n"
     "main  parent        active\n"},
    {"dispatch/blocking/takes-nothing-from-a-calling-coroutine", "DISPATCH-24 DISPATCH-30",
     "context dispatchers jobs blocking", ignores_its_caller, NULL,
     "main  element  null\n"
     "main  inner    value unit\n"
     "main  outer    cancelled\n"},
};
K_CASES(cases);
