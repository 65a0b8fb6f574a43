/* The order of runBlocking's tasks, whatever made them and on whichever thread. */
#include "shared.h"

static k_ref scope;
static int launched, in_order;

static void launch_waiter(const char *kind) {
    k_code code = k_steps(s_log_ending(kind, k_steps(s_stall())));
    (void)k_launch(scope, KCTS_START_UNDISPATCHED, k_function_of(K_IN_SCOPE, code));
}

static void start_resume_and_cancel(k_ref context) {
    scope = context;
    launch_waiter("second");
    launch_waiter("third");
    (void)k_launch(scope, KCTS_START_DEFAULT, logging_scope_block("first"));
    k_resume(k_unpark(), k_unit());
    (void)k_cancel_continuation(k_unpark(), NULL);
    (void)k_launch(scope, KCTS_START_DEFAULT, logging_scope_block("fourth"));
}

static k_result then_yields(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(start_resume_and_cancel(k_context_of(f->self)), k_yield(f->self));
    k_log("fifth");
    return in;
}

static void each_kind_of_task(void) {
    k_must(k_run_blocking(NULL, k_scope_block(then_yields)));
}

static k_result checks_its_turn(k_frame *f, k_result in) {
    in_order += f->n == in_order;
    return in;
}

static void launch_next(void) {
    (void)k_launch(scope, KCTS_START_DEFAULT, k_scope_block(checks_its_turn, .n = launched++));
}

static k_result launch_from_two_threads(k_ref context) {
    scope = context;
    while (launched < 70) {
        if (launched % 20 == 10)
            k_on_thread("thread1", launch_next);
        else
            launch_next();
    }
    return k_return_unit();
}

static void many_from_two_threads(void) {
    launched = in_order = 0;
    k_must(k_run_blocking(NULL, scope_block_of(launch_from_two_threads)));
    k_log_int("in-order", in_order);
}

static const k_case cases[] = {
    {"dispatch/blocking/each-kind-of-task-keeps-its-turn", "DISPATCH-27",
     "context cancellable dispatchers builders blocking", each_kind_of_task, NULL,
     "main  first\n"
     "main  second  value unit\n"
     "main  third   cancelled\n"
     "main  fourth\n"
     "main  fifth\n"},
    {"dispatch/blocking/tasks-from-two-threads-keep-their-turn", "DISPATCH-27",
     "context threads builders blocking", many_from_two_threads, NULL, "main  in-order  70\n"},
};
K_CASES(cases);
