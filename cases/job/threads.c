/* join and await for a deferred that another thread completes. */
#include "shared.h"

static void unconfined_on_other_thread(void) {
    wait_in(k_unconfined());
    k_on_thread("other", complete_deferred);
}

static k_result completes_on_other_thread(k_frame *f, k_result in) {
    (void)f;
    if (k_is_thrown(in))
        return in;
    k_on_thread("other", complete_deferred);
    return k_return_unit();
}

/* Its child runs only once it has suspended. */
static k_result waits_in_loop(k_frame *f, k_result in) {
    k_ref deferred = k_lookup("deferred");
    K_SUSPEND_ONCE((void)k_launch(k_context_of(f->self), KCTS_START_DEFAULT,
                                  k_scope_block(completes_on_other_thread)),
                   k_parameter() == JOIN ? k_join(deferred, f->self) : k_await(deferred, f->self));
    k_log("continues");
    return k_parameter() == AWAIT || k_is_thrown(in) ? in : k_return_unit();
}

static void in_run_blocking(void) {
    (void)k_named("deferred", k_deferred(NULL));
    k_log_result("run-blocking", k_run_blocking(k_empty_context(), k_scope_block(waits_in_loop)));
}

static const k_case cases[] = {
    {"job/join/unconfined-goes-on-where-the-job-ends", "JOB-32",
     "threads dispatchers jobs deferred", unconfined_on_other_thread, K_WITH(JOIN),
     "main   join        suspended\n"
     "other  completion  value unit\n"
     "other  complete    true\n"},
    {"job/await/unconfined-goes-on-where-the-job-ends", "JOB-36", "threads dispatchers deferred",
     unconfined_on_other_thread, K_WITH(AWAIT),
     "main   await       suspended\n"
     "other  completion  value \"value\"\n"
     "other  complete    true\n"},
    {"job/join/returns-to-the-blocked-thread", "JOB-32",
     "context threads jobs deferred builders blocking", in_run_blocking, K_WITH(JOIN),
     "other  complete      true\n"
     "main   continues\n"
     "main   run-blocking  value unit\n"},
    {"job/await/returns-to-the-blocked-thread", "JOB-36",
     "context threads deferred builders blocking", in_run_blocking, K_WITH(AWAIT),
     "other  complete      true\n"
     "main   continues\n"
     "main   run-blocking  value \"value\"\n"},
};
K_CASES(cases);
