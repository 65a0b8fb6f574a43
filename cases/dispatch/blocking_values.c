/* What runBlocking returns, whatever the value is and wherever it came from. */
#include "shared.h"

static k_result returns_its_data(k_frame *f, k_result in) {
    return k_is_thrown(in) ? in : k_return(f->data);
}

static void block_for(k_ref value) {
    k_ref block = k_scope_block(returns_its_data, .data = value);
    k_log_result("run-blocking", k_run_blocking(NULL, block));
}

static void equals_is_not_asked(void) {
    block_for(k_touchy());
    block_for(k_liar());
}

static k_result return_own_job(k_ref context) {
    return k_return(k_named("own-job", k_get(context, k_job_key())));
}

static void objects_of_the_runtime(void) {
    block_for(k_error("error"));
    k_ref job = k_job(NULL);
    block_for(k_named("handle", k_invoke_on_completion(job, k_lambda(k_ignore))));
    (void)k_complete(job);
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(return_own_job)));
}

static k_result ends_in_delay(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log("block"), k_delay(0, f->self));
    return in;
}

static void unit_of_delay(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, k_scope_block(ends_in_delay)));
}

static k_result ends_in_yield(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield(f->self));
    return in;
}

static void unit_of_yield(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, k_scope_block(ends_in_yield)));
    k_log_result("run-blocking", k_run_blocking(k_unconfined(), k_scope_block(ends_in_yield)));
}

static const k_case cases[] = {
    {"dispatch/values/equals-is-not-asked", "DISPATCH-24 RESULT-9", "equality blocking",
     equals_is_not_asked, NULL,
     "main  run-blocking  value touchy\n"
     "main  run-blocking  value liar\n"},
    {"dispatch/values/objects-of-the-runtime", "DISPATCH-24", "context jobs blocking",
     objects_of_the_runtime, NULL,
     "main  run-blocking  value error\n"
     "main  run-blocking  value handle\n"
     "main  run-blocking  value own-job\n"},
    {"dispatch/values/unit-of-delay", "DISPATCH-24", "delay blocking", unit_of_delay, NULL,
     "main  block\n"
     "main  run-blocking  value unit\n"},
    {"dispatch/values/unit-of-yield", "DISPATCH-24 DISPATCH-16", "dispatchers blocking",
     unit_of_yield, NULL,
     "main  run-blocking  value unit\n"
     "main  run-blocking  value unit\n"},
};
K_CASES(cases);
