/* runBlocking as a parent and as a child. */
#include "shared.h"

static k_result launch_grandchild(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("grandchild"));
    k_log("child");
    return k_return_unit();
}

static k_result launch_child(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, scope_block_of(launch_grandchild));
    k_log("block");
    return k_return(k_string("value"));
}

static void waits_for_children(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(launch_child)));
}

static k_result throw_error(k_ref context) {
    (void)context;
    return k_throw(k_error("error"));
}

static k_result outlives_failing_child(k_frame *f, k_result in) {
    k_ref context = k_context_of(f->self);
    K_SUSPEND_ONCE((void)k_launch(context, KCTS_START_DEFAULT, scope_block_of(throw_error)),
                   k_suspend_cancellable(k_park, f->self));
    k_log_result("block", in);
    return in;
}

static void child_fails(void) {
    k_ref parent = k_job(NULL);
    k_log_result("run-blocking", k_run_blocking(parent, k_scope_block(outlives_failing_child)));
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static k_result cancel_parent(k_ref context) {
    (void)context;
    k_cancel(k_lookup("parent"), k_cancellation("stop"));
    return k_return(k_string("value"));
}

static void parent_cancelled_meanwhile(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_log_result("run-blocking", k_run_blocking(parent, scope_block_of(cancel_parent)));
}

static void parent_cancelled_before(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_must(cancel_parent(NULL));
    k_log_result("run-blocking", k_run_blocking(parent, k_scope_block(waits_cancellably)));
}

static k_result logs_its_wait(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_park, f->self));
    k_log_result("child", in);
    return in;
}

static k_result resume_and_cancel_child(k_ref context) {
    k_ref child = k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(logs_its_wait));
    k_resume(k_unpark(), k_string("value"));
    k_cancel(child, k_cancellation("stop"));
    return k_return_unit();
}

static void child_cancelled_in_the_queue(void) {
    k_log_outcome("run-blocking", k_run_blocking(NULL, scope_block_of(resume_and_cancel_child)));
}

static const k_case cases[] = {
    {"dispatch/blocking/waits-for-children", "DISPATCH-26 DISPATCH-25", "context builders blocking",
     waits_for_children, NULL,
     "main  block\n"
     "main  child\n"
     "main  grandchild\n"
     "main  run-blocking  value \"value\"\n"},
    {"dispatch/blocking/child-fails-and-parent-survives", "DISPATCH-26 DISPATCH-29",
     "context cancellable jobs builders blocking", child_fails, NULL,
     "main  block         thrown CancellationException#1\n"
     "main  run-blocking  thrown error\n"
     "main  parent        active\n"},
    {"dispatch/blocking/parent-cancelled-meanwhile", "DISPATCH-29", "context jobs blocking",
     parent_cancelled_meanwhile, NULL,
     "main  run-blocking  thrown stop  ~JOB-17 any-cancellation\n"},
    {"dispatch/blocking/parent-cancelled-before", "DISPATCH-29", "jobs blocking",
     parent_cancelled_before, NULL, "main  run-blocking  thrown stop  ~JOB-17 any-cancellation\n"},
    {"dispatch/blocking/child-cancelled-in-the-queue", "CANCELLABLE-21 DISPATCH-26",
     "context cancellable jobs builders blocking", child_cancelled_in_the_queue, NULL,
     "main  child         thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  run-blocking  returned\n"},
};
K_CASES(cases);
