/* Handlers of several children throw while their parent cancels them. */
#include "shared.h"

static void two_children_throw(void) {
    k_ref parent = k_job(NULL);
    (void)k_invoke_on_completion(k_job(parent), k_thrower("first"));
    (void)k_invoke_on_completion(k_job(parent), k_thrower("second"));
    (void)k_complete(parent);
    k_result result = K_TRY(jobs, cancel(parent, NULL));
    k_log_outcome("cancel", result);
    if (k_is_thrown(result)) {
        (void)log_cause(log_cause(result.handle));
        (void)log_cause(k_suppressed(result.handle, 0));
    }
}

static const k_case cases[] = {
    {"job/notifying/second-child-is-suppressed", "JOB-31", "exceptions jobs", two_children_throw,
     NULL,
     "main  cancel     thrown Throwable#1\n"
     "main  its-cause  Throwable#2\n"
     "main  its-cause  first\n"
     "main  its-cause  second\n"},
};
K_CASES(cases);
