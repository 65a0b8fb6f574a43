/*
 * An unconfined waiter goes on inside the call that ends its wait, and at once uses the job. That
 * call still has other waiters to resume, on both sides of it. The events are sorted.
 */
#include <case.h>

enum {
    COMPLETE,
    FAIL,
    CANCEL
};

static k_ref job;

static k_result joins_and_looks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_join(job, f->self));
    k_log_bool("is-completed", K_ASK(jobs, is_completed(job)));
    k_log_bool("complete-again", k_complete_with(job, k_return(k_int(2))));
    (void)k_invoke_on_completion(job, k_lambda_of(K_IT, k_steps(s_log("late-handler"))));
    k_call_in("await", k_unconfined(), k_steps(s_await(job)));
    return in;
}

static void joiner_finds_it_complete(void) {
    job = k_deferred(NULL);
    k_call_in("other", k_unconfined(), k_steps(s_join(job)));
    k_launch(k_unconfined(), KCTS_START_UNDISPATCHED, k_scope_block(joins_and_looks));
    k_call_in("other", k_unconfined(), k_steps(s_join(job)));
    k_gather_events();
    if (k_parameter() == CANCEL)
        k_cancel(job, NULL);
    else
        k_complete_with(job, k_parameter() ? k_throw(k_error("error")) : k_return(k_int(1)));
    k_log_gathered();
}

static k_result waits_and_looks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_ignore, f->self));
    k_log_job_state("parent", job);
    k_log_job_state("new-child", k_job(job));
    k_log_bool("complete", k_complete(job));
    k_cancel(job, NULL);
    return in;
}

static void child_finds_its_parent_cancelling(void) {
    job = k_job(NULL);
    k_ref scope = k_plus(job, k_unconfined());
    k_call_in("other", scope, k_steps(s_stall()));
    k_launch(scope, KCTS_START_UNDISPATCHED, k_scope_block(waits_and_looks));
    k_call_in("other", scope, k_steps(s_stall()));
    k_gather_events();
    k_cancel(job, NULL);
    k_log_gathered();
    k_log_job_state("end", job);
}

#define RULES "JOB-32 JOB-5 JOB-27 JOB-36"
#define NEEDS "dispatchers jobs deferred builders"
#define AWAIT_GIVES(outcome)                                                                       \
    "main  await           " outcome                                                               \
    "\n"                                                                                           \
    "main  complete-again  false\n"                                                                \
    "main  is-completed    true\n"                                                                 \
    "main  late-handler\n"                                                                         \
    "main  other           value unit\n"                                                           \
    "main  other           value unit\n"

static const k_case cases[] = {
    {"job/reentry/joiner-inside-a-completion", RULES, NEEDS, joiner_finds_it_complete,
     K_WITH(COMPLETE), AWAIT_GIVES("value 1")},
    {"job/reentry/joiner-inside-a-failure", RULES, NEEDS, joiner_finds_it_complete, K_WITH(FAIL),
     AWAIT_GIVES("thrown error")},
    {"job/reentry/joiner-inside-a-cancel", RULES, NEEDS, joiner_finds_it_complete, K_WITH(CANCEL),
     AWAIT_GIVES("cancelled")},
    {"job/reentry/child-inside-its-parents-cancel", "JOB-15 JOB-11 JOB-5",
     "context cancellable dispatchers jobs builders", child_finds_its_parent_cancelling, NULL,
     "main  complete   false\n"
     "main  new-child  completed,cancelled\n"
     "main  other      cancelled\n"
     "main  other      cancelled\n"
     "main  parent     cancelled\n"
     "main  end        completed,cancelled\n"},
};
K_CASES(cases);
