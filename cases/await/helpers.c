/* The small functions on jobs. */
#include <case.h>

static void await_cancellation_waits(void) {
    k_ref caller =
        k_call_in("wait", k_timed_scope_of(NULL), k_steps(s_delay(1), s_await_cancellation()));
    k_run_all();
    k_advance(1);
    k_advance(INT64_C(1) << 42); /* over a century */
    k_run_all();
    k_log("idle");
    k_cancel(caller, NULL);
    k_run_all();
}

static void cancel_and_join_waits_for_the_end(void) {
    k_ref job = k_launch(
        k_scope_of(NULL), KCTS_START_UNDISPATCHED,
        k_function_of(K_IN_SCOPE, k_steps(s_finally(k_steps(s_await_cancellation()),
                                                    k_steps(s_with_context(k_non_cancellable(),
                                                                           k_steps(s_stall())),
                                                            s_log("cleaned"))))));
    k_calls("call", k_steps(s_cancel_and_join(job)));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void cancelled_caller_still_cancels(void) {
    k_ref job = k_job(NULL);
    k_calls("call", k_steps(s_cancel_self(), s_cancel_and_join(job)));
    k_run_all();
    k_log_job_state("job", job);
}

static void cancel_children_spares_the_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref first = k_job(parent);
    k_ref second = k_job(parent);
    k_ref grandchild = k_job(second);
    k_must(k_cancel_children(parent));
    k_log_job_state("first", first);
    k_log_job_state("grandchild", grandchild);
    k_log_job_state("parent", parent);
    k_ref late = k_job(parent);
    k_log_job_state("late", late);
    k_cancel(parent, NULL);
}

static void completed_value(void) {
    k_ref deferred = k_deferred(NULL);
    k_log_ending("early", k_get_completed(deferred));
    k_complete_with(deferred, k_return(k_int(1)));
    k_log_ending("value", k_get_completed(deferred));
    k_log_ending("exception", k_get_completion_exception(deferred));
}

static void completed_failure(void) {
    k_ref deferred = k_deferred(NULL);
    k_log_ending("early", k_get_completion_exception(deferred));
    k_complete_with(deferred, k_throw(k_error("error")));
    k_log_ending("value", k_get_completed(deferred));
    k_log_ending("exception", k_get_completion_exception(deferred));
}

static void completing_is_not_completed(void) {
    k_ref deferred = k_deferred(NULL);
    k_ref child = k_job(deferred);
    k_complete_with(deferred, k_return(k_int(1)));
    k_log_ending("early", k_get_completed(deferred));
    k_complete(child);
    k_log_ending("value", k_get_completed(deferred));
}

static void parent_until_the_end(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_ref child = k_job(parent);
    k_log_value("root", k_parent(parent));
    k_log_value("child", k_parent(child));
    k_complete(child);
    k_log_value("ended", k_parent(child));
    k_complete(parent);
}

static void context_is_active_without_a_job(void) {
    k_ref job = k_job(NULL);
    k_ref context = k_plus(job, k_element("element", k_key()));
    k_log_value("empty", k_context_is_active(k_empty_context()));
    k_log_value("job", k_context_is_active(context));
    k_cancel(job, NULL);
    k_log_value("job", k_context_is_active(context));
}

static const k_case cases[] = {
    {"await/helpers/await-cancellation-waits", "AWAIT-6",
     "context cancellable dispatchers delay jobs builders job-helpers", await_cancellation_waits,
     NULL,
     "main  idle\n"
     "main  wait  cancelled\n"},
    {"await/helpers/cancel-and-join-waits-for-the-end", "AWAIT-7",
     "context cancellable dispatchers jobs builders job-helpers", cancel_and_join_waits_for_the_end,
     NULL,
     "main  idle\n"
     "main  cleaned\n"
     "main  call     value unit\n"},
    {"await/helpers/cancelled-caller-still-cancels", "AWAIT-7",
     "context dispatchers jobs builders job-helpers", cancelled_caller_still_cancels, NULL,
     "main  call  cancelled\n"
     "main  job   completed,cancelled\n"},
    {"await/helpers/cancel-children-spares-the-parent", "AWAIT-8", "jobs job-helpers",
     cancel_children_spares_the_parent, NULL,
     "main  first       completed,cancelled\n"
     "main  grandchild  completed,cancelled\n"
     "main  parent      active\n"
     "main  late        active\n"},
    {"await/helpers/completed-value", "AWAIT-9 AWAIT-10", "deferred job-helpers", completed_value,
     NULL,
     "main  early      thrown IllegalStateException#1\n"
     "main  value      value 1\n"
     "main  exception  value null\n"},
    {"await/helpers/completed-failure", "AWAIT-9 AWAIT-10", "deferred job-helpers",
     completed_failure, NULL,
     "main  early      thrown IllegalStateException#1\n"
     "main  value      thrown error\n"
     "main  exception  value error\n"},
    {"await/helpers/completing-is-not-completed", "AWAIT-9", "jobs deferred job-helpers",
     completing_is_not_completed, NULL,
     "main  early  thrown IllegalStateException#1\n"
     "main  value  value 1\n"},
    {"await/helpers/parent-until-the-end", "AWAIT-11", "jobs job-helpers", parent_until_the_end,
     NULL,
     "main  root   null\n"
     "main  child  parent\n"
     "main  ended  null\n"},
    {"await/helpers/context-is-active-without-a-job", "AWAIT-12", "context jobs job-helpers",
     context_is_active_without_a_job, NULL,
     "main  empty  true\n"
     "main  job    true\n"
     "main  job    false\n"},
};
K_CASES(cases);
