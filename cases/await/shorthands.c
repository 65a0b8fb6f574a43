/* The twins cancel with a message, and ask a scope. The ABI has one entry for all such forms. */
#include <case.h>

static k_result log_its_cause(k_ref cancellation) {
    k_log_value("its-cause", k_cause(cancellation));
    return k_return_unit();
}

static void cancel_with(k_ref cause) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, k_lambda(log_its_cause));
    k_log_value("active", k_context_is_active(job));
    k_cancel(job, k_exception(KCTS_CANCELLATION, "message", cause));
    k_log_value("active", k_context_is_active(job));
}

static void cancel_with_a_message(void) {
    for (int form = 0; form < 2; form++) {
        cancel_with(NULL);
        cancel_with(k_error("error"));
    }
}

#define CANCELLED_WITH(cause)                                                                      \
    "main  active     true\n"                                                                      \
    "main  its-cause  " cause                                                                      \
    "\n"                                                                                           \
    "main  active     false\n"
#define WITHOUT_AND_WITH_A_CAUSE CANCELLED_WITH("null") CANCELLED_WITH("error")

static const k_case cases[] = {
    {"await/shorthands/cancel-with-a-message", "JOB-4 AWAIT-12", "exceptions jobs job-helpers",
     cancel_with_a_message, NULL, WITHOUT_AND_WITH_A_CAUSE WITHOUT_AND_WITH_A_CAUSE},
};
K_CASES(cases);
