/* The helpers on a job that they, or others, have dealt with before. */
#include <case.h>

/* A child of `parent` that is cancelling until k_proceed. */
static k_ref lingering(k_ref parent) {
    k_code block = k_steps(s_with_context(k_non_cancellable(), k_steps(s_stall())));
    k_ref job =
        k_launch(k_scope_of(parent), KCTS_START_UNDISPATCHED, k_function_of(K_IN_SCOPE, block));
    k_cancel(job, NULL);
    return job;
}

static void cancelling_job_is_waited_for(void) {
    k_ref job = lingering(k_job(NULL));
    k_calls("call", k_steps(s_cancel_and_join(job)));
    k_calls("call", k_steps(s_join_all(k_list(job, job))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void cancel_children_passes_a_cancelling_one(void) {
    k_ref parent = k_job(NULL);
    k_ref before = k_job(parent);
    lingering(parent);
    k_ref after = k_job(parent);
    k_must(k_cancel_children(parent));
    k_log_job_state("before", before);
    k_log_job_state("after", after);
    k_proceed();
    k_cancel(parent, NULL);
}

static void await_all_takes_one_twice(void) {
    k_ref deferred = k_deferred(NULL);
    k_calls("all", k_steps(s_await_all("value", k_list(deferred, deferred))));
    k_complete_with(deferred, k_return(k_int(1)));
    k_run_all();
}

static const k_case cases[] = {
    {"await/again/cancelling-job-is-waited-for", "AWAIT-5 AWAIT-7",
     "context cancellable dispatchers jobs builders job-helpers", cancelling_job_is_waited_for,
     NULL,
     "main  idle\n"
     "main  call  value unit\n"
     "main  call  value unit\n"},
    {"await/again/cancel-children-passes-a-cancelling-one", "AWAIT-8",
     "context cancellable dispatchers jobs builders job-helpers",
     cancel_children_passes_a_cancelling_one, NULL,
     "main  before  completed,cancelled\n"
     "main  after   completed,cancelled\n"},
    {"await/again/await-all-takes-one-twice", "AWAIT-1",
     "context dispatchers jobs deferred builders lists job-helpers", await_all_takes_one_twice,
     NULL,
     "main  value  1\n"
     "main  value  1\n"
     "main  all    value unit\n"},
};
K_CASES(cases);
