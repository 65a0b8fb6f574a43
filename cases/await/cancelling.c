/* cancelAndJoin, cancelChildren and awaitCancellation, by the state of the job and of the caller.
 */
#include <case.h>

/* A coroutine that ignores its cancellation until k_unpark() is resumed. */
static k_ref stubborn(k_ref parent) {
    return k_launch(k_scope_of(parent), KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
}

static void waits_for_a_child_that_fails(void) {
    k_ref job = k_job(NULL);
    (void)stubborn(job);
    (void)k_complete(job);
    k_calls("call", k_steps(s_cancel_and_join(job)));
    k_run_all();
    k_log_job_state("job", job);
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_run_all();
}

static void never_runs_a_lazy_job(void) {
    k_ref block = k_function_of(K_IN_SCOPE, k_steps(s_log("body")));
    k_ref job = k_async(k_unconfined(), KCTS_START_LAZY, block);
    k_calls("call", k_steps(s_cancel_and_join(job)));
    k_run_all();
    k_log_job_state("job", job);
}

static void caller_is_cancelled(void) {
    k_ref job = stubborn(NULL);
    k_cancel(k_calls("waiting", k_steps(s_cancel_and_join(job))), NULL);
    k_run_all();
    k_log_job_state("job", job);
    k_proceed();
    k_calls("late", k_steps(s_cancel_self(), s_cancel_and_join(job)));
    k_run_all();
}

static void awaits_an_earlier_cancellation(void) {
    k_calls("wait", k_steps(s_cancel_self(), s_await_cancellation()));
    k_run_all();
}

enum {
    MANY = 70
};

static k_result count_if_stopped(void *counter, const k_ref *arguments) {
    *(int *)counter += k_same(arguments[0], k_lookup("stop"));
    return k_return_unit();
}

static void children_get_the_cause(void) {
    k_ref parent = k_job(NULL), stop = k_cancellation("stop");
    int *stopped = k_allocate(sizeof *stopped);
    for (int i = 0; i < MANY; i++)
        (void)k_invoke_on_completion(k_job(parent), k_lambda_with(count_if_stopped, stopped));
    K_DO(job_helpers, cancel_children(parent, stop));
    k_log_int("stopped", *stopped);
    k_log_job_state("parent", parent);
    k_cancel(parent, NULL);
}

static void children_in_every_state(void) {
    k_ref parent = k_supervisor_job(NULL);
    k_ref running = stubborn(parent);
    k_ref lazy = k_launch(k_scope_of(parent), KCTS_START_LAZY, k_scope_block(k_parks));
    k_ref completing = k_job(parent);
    (void)k_job(completing);
    (void)k_complete(completing);
    (void)k_complete(parent);
    k_must(k_cancel_children(parent));
    k_run_all();
    k_log_job_state("running", running);
    k_log_job_state("lazy", lazy);
    k_log_job_state("completing", completing);
    k_proceed();
    k_log_job_state("parent", parent);
}

static const k_case cases[] = {
    {"await/cancel-and-join/waits-for-a-child-that-fails", "AWAIT-7",
     "context dispatchers jobs builders job-helpers", waits_for_a_child_that_fails, NULL,
     "main  job       cancelled\n"
     "main  reported  error\n"
     "main  call      value unit\n"},
    {"await/cancel-and-join/never-runs-a-lazy-job", "AWAIT-7",
     "context dispatchers jobs builders job-helpers", never_runs_a_lazy_job, NULL,
     "main  call  value unit\n"
     "main  job   completed,cancelled\n"},
    {"await/cancel-and-join/always-checks-its-caller", "AWAIT-7",
     "context dispatchers jobs builders job-helpers", caller_is_cancelled, NULL,
     "main  waiting  cancelled\n"
     "main  job      cancelled\n"
     "main  late     cancelled\n"},
    {"await/cancellation/came-before-the-call", "AWAIT-6",
     "context dispatchers jobs builders job-helpers", awaits_an_earlier_cancellation, NULL,
     "main  wait  cancelled\n"},
    {"await/cancel-children/gives-each-the-cause", "AWAIT-8", "jobs job-helpers",
     children_get_the_cause, NULL,
     "main  stopped  70\n"
     "main  parent   active\n"},
    {"await/cancel-children/reaches-every-state", "AWAIT-8",
     "context dispatchers jobs builders job-helpers", children_in_every_state, NULL,
     "main  running     cancelled\n"
     "main  lazy        completed,cancelled\n"
     "main  completing  completed,cancelled\n"
     "main  parent      completed\n"},
};
K_CASES(cases);
