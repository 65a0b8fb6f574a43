/* awaitAll and joinAll. */
#include <case.h>

static void values_keep_their_order(void) {
    k_ref a = k_deferred(NULL);
    k_ref b = k_deferred(NULL);
    k_ref c = k_deferred(NULL);
    k_complete_with(b, k_return(k_int(2)));
    k_calls("all", k_steps(s_await_all("value", k_list(a, b, c, a))));
    k_complete_with(c, k_return(k_int(3)));
    k_run_all();
    k_log("idle");
    k_complete_with(a, k_return(k_int(1)));
    k_run_all();
}

static void none_gives_an_empty_list(void) {
    k_calls("all", k_steps(s_await_all("value", k_empty_list())));
    k_run_all();
}

static void first_failure_ends_it(void) {
    k_ref a = k_deferred(NULL);
    k_ref b = k_deferred(NULL);
    k_ref c = k_deferred(NULL);
    k_calls("all", k_steps(s_await_all("value", k_list(a, b, c))));
    k_complete_with(c, k_throw(k_error("first")));
    k_complete_with(b, k_throw(k_error("second")));
    k_run_all();
    k_log_job_state("other", a);
    k_complete_with(a, k_return(k_int(1)));
    k_run_all();
}

static void earlier_failure_ends_it(void) {
    k_ref a = k_deferred(NULL);
    k_ref b = k_deferred(NULL);
    k_cancel(b, NULL);
    k_calls("all", k_steps(s_await_all("value", k_list(a, b))));
    k_run_all();
    k_log("idle");
    k_complete_with(a, k_return(k_int(1)));
    k_run_all();
}

static void cancelled_caller_spares_them(void) {
    k_ref a = k_deferred(NULL);
    k_ref caller = k_calls("all", k_steps(s_await_all("value", k_list(a))));
    k_cancel(caller, NULL);
    k_run_all();
    k_log_job_state("deferred", a);
    k_complete_with(a, k_return(k_int(1)));
    k_run_all();
}

static void cancelled_promptly(void) {
    k_ref a = k_deferred(NULL);
    k_ref caller = k_calls("all", k_steps(s_await_all("value", k_list(a))));
    k_complete_with(a, k_return(k_int(1)));
    k_cancel(caller, NULL);
    k_run_all();
}

static void starts_every_lazy_one(void) {
    k_ref a = k_async(k_scope_of(NULL), KCTS_START_LAZY,
                      k_function_of(K_IN_SCOPE, k_steps(s_stall(), s_value(k_int(1)))));
    k_ref b = k_async(k_scope_of(NULL), KCTS_START_LAZY,
                      k_function_of(K_IN_SCOPE, k_steps(s_log("second"), s_value(k_int(2)))));
    k_calls("all", k_steps(s_await_all("value", k_list(a, b))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void join_all_ignores_failures(void) {
    k_ref a = k_job(NULL);
    k_ref b = k_job(NULL);
    k_calls("all", k_steps(s_join_all(k_list(a, b))));
    k_complete_exceptionally(b, k_error("error"));
    k_run_all();
    k_log("idle");
    k_cancel(a, NULL);
    k_run_all();
    k_calls("none", k_steps(s_join_all(k_empty_list())));
}

static void join_all_is_cancellable(void) {
    k_ref a = k_job(NULL);
    k_ref b = k_job(NULL);
    k_ref caller = k_calls("all", k_steps(s_join_all(k_list(a, b))));
    k_complete(a);
    k_run_all();
    k_cancel(caller, NULL);
    k_run_all();
    k_log_job_state("job", b);
    k_complete(b);
}

static const k_case cases[] = {
    {"await/several/values-keep-their-order", "AWAIT-1",
     "context dispatchers jobs deferred builders lists job-helpers", values_keep_their_order, NULL,
     "main  idle\n"
     "main  value  1\n"
     "main  value  2\n"
     "main  value  3\n"
     "main  value  1\n"
     "main  all    value unit\n"},
    {"await/several/none-gives-an-empty-list", "AWAIT-1",
     "context dispatchers jobs builders lists job-helpers", none_gives_an_empty_list, NULL,
     "main  value  empty\n"
     "main  all    value unit\n"},
    {"await/several/first-failure-ends-it", "AWAIT-2",
     "context dispatchers jobs deferred builders job-helpers", first_failure_ends_it, NULL,
     "main  all    thrown first\n"
     "main  other  active\n"},
    {"await/several/earlier-failure-ends-it", "AWAIT-2",
     "context dispatchers jobs deferred builders job-helpers", earlier_failure_ends_it, NULL,
     "main  all   cancelled\n"
     "main  idle\n"},
    {"await/several/cancelled-caller-spares-them", "AWAIT-3",
     "context dispatchers jobs deferred builders job-helpers", cancelled_caller_spares_them, NULL,
     "main  all       cancelled\n"
     "main  deferred  active\n"},
    {"await/several/cancelled-promptly", "AWAIT-3",
     "context dispatchers jobs deferred builders job-helpers", cancelled_promptly, NULL,
     "main  all  cancelled\n"},
    {"await/several/starts-every-lazy-one", "AWAIT-4",
     "context cancellable dispatchers jobs builders lists job-helpers", starts_every_lazy_one, NULL,
     "main  second\n"
     "main  idle\n"
     "main  value   1\n"
     "main  value   2\n"
     "main  all     value unit\n"},
    {"await/several/join-all-ignores-failures", "AWAIT-5",
     "context dispatchers jobs builders job-helpers", join_all_ignores_failures, NULL,
     "main  idle\n"
     "main  all   value unit\n"
     "main  none  value unit\n"},
    {"await/several/join-all-is-cancellable", "AWAIT-5",
     "context dispatchers jobs builders job-helpers", join_all_is_cancellable, NULL,
     "main  all  cancelled\n"
     "main  job  active\n"},
};
K_CASES(cases);
