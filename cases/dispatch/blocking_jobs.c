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
    K_SUSPEND_ONCE(
        (void)k_launch(k_context_of(f->self), KCTS_START_DEFAULT, scope_block_of(throw_error)),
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
    k_cancel(k_lookup("parent"), k_exception(KCTS_CANCELLATION, "stop", NULL));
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
     parent_cancelled_meanwhile, NULL, "main  run-blocking  thrown stop\n"},
    {"dispatch/blocking/parent-cancelled-before", "DISPATCH-29", "cancellable jobs blocking",
     parent_cancelled_before, NULL, "main  run-blocking  thrown stop\n"},
};
K_CASES(cases);
