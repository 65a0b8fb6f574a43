/* A handler that comes after the value of `resume(value, onCancellation)` was withheld. */
#include <case.h>

static void after_a_withheld_resource(void) {
    k_ref job = k_calls("call", k_steps(s_stall()));
    k_ref continuation = k_unpark();
    k_must(
        k_resume_on_cancellation(continuation, k_int(1), k_lambda_of(0, k_steps(s_log("lost")))));
    k_cancel(job, NULL);
    k_run_all();
    k_must(k_invoke_on_cancellation(continuation,
                                    k_lambda_of(K_IT, k_steps(s_log_cause("handler", k_it)))));
    k_log("installed");
}

static const k_case cases[] = {
    {"cancellable/late-handler/after-a-withheld-resource", "CANCELLABLE-22 CANCELLABLE-27",
     "context cancellable on-cancellation dispatchers jobs builders", after_a_withheld_resource,
     NULL,
     "main  lost\n"
     "main  call     cancelled\n"
     "main  handler  cancelled\n"
     "main  installed\n"},
};
K_CASES(cases);
