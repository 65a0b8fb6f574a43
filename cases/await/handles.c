/* One of the runtime's own handles as the value of a deferred. */
#include <case.h>

static void select_on_await(k_ref deferred) {
    k_calls("select", k_steps(s_select(k_steps(s_on_await(deferred, k_steps(s_value(k_it)))))));
}

static void passes_on_await(void) {
    k_ref job = k_job(NULL), deferred = k_deferred(NULL);
    k_ref handle = k_named("handle", k_invoke_on_completion(job, k_lambda(k_ignore)));
    select_on_await(deferred);
    (void)k_complete_with(deferred, k_return(handle));
    k_run_all();
    select_on_await(deferred);
    k_run_all();
    k_cancel(job, NULL);
}

static const k_case cases[] = {
    {"await/handles/pass-through-on-await", "JOB-35 SELECT-8",
     "context dispatchers jobs deferred builders select", passes_on_await, NULL,
     "main  select  value handle\n"
     "main  select  value handle\n"},
};
K_CASES(cases);
