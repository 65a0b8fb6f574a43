/* runBlocking and other threads: those that resume it, and those that it is told to use. */
#include "shared.h"

static k_thread *resumer;

static void resume(void) {
    k_resume(k_unpark(), k_string("value"));
}

static k_result resume_from_other_thread(k_ref continuation) {
    k_result suspended = k_park(k_must(k_intercepted(continuation)));
    resumer = k_spawn("thread1", resume);
    return suspended;
}

static k_result waits_for_other_thread(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(resume_from_other_thread, f->self));
    k_log_result("block", in);
    return in;
}

static void continues_on_blocked_thread(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, k_scope_block(waits_for_other_thread)));
    k_join_thread(resumer);
}

static void uses_given_dispatcher(void) {
    k_ref block = logging_scope_block("block");
    k_log_result("run-blocking", k_run_blocking(k_default_dispatcher(), block));
}

static k_result launch_on_default(k_ref context) {
    k_ref elsewhere = k_plus(context, k_default_dispatcher());
    (void)k_launch(elsewhere, KCTS_START_DEFAULT, logging_scope_block("child"));
    return k_return_unit();
}

static void waits_for_child_elsewhere(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(launch_on_default)));
}

static k_result block_elsewhere_beside_a_child(k_ref context) {
    (void)k_launch(context, KCTS_START_DEFAULT, logging_scope_block("child"));
    k_log_outcome("inner", k_run_blocking(k_default_dispatcher(), scope_block_of(k_ignore)));
    return k_return_unit();
}

static void serves_outer_loop(void) {
    k_log_outcome("outer", k_run_blocking(NULL, scope_block_of(block_elsewhere_beside_a_child)));
}

static const k_case cases[] = {
    {"dispatch/blocking/continues-on-blocked-thread", "DISPATCH-25",
     "interception threads blocking", continues_on_blocked_thread, NULL,
     "main  block         value \"value\"\n"
     "main  run-blocking  value \"value\"\n"},
    {"dispatch/blocking/uses-given-dispatcher", "DISPATCH-28", "threads executors blocking",
     uses_given_dispatcher, NULL,
     "runtime  block\n"
     "main     run-blocking  value unit\n"},
    {"dispatch/blocking/waits-for-child-elsewhere", "DISPATCH-26",
     "context threads builders executors blocking", waits_for_child_elsewhere, NULL,
     "runtime  child\n"
     "main     run-blocking  value unit\n"},
    {"dispatch/blocking/given-dispatcher-still-serves-outer-loop", "DISPATCH-31",
     "context threads builders executors blocking", serves_outer_loop, NULL,
     "main  child\n"
     "main  inner  returned\n"
     "main  outer  returned\n"},
};
K_CASES(cases);
