/* A continuation that another thread ends, after the suspension or while the block runs. */
#include "shared.h"

static void resume(void) {
    k_resume(k_unpark(), k_string("first"));
}

static void cancel(void) {
    k_log_bool("cancel", k_cancel_continuation(k_unpark(), k_error("cause")));
}

static void resumed_by_other_thread(void) {
    start_cancellable(NULL, k_park);
    k_on_thread("thread1", resume);
}

static k_result let_other_thread_cancel(k_ref continuation) {
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    (void)k_park(continuation);
    k_on_thread("thread1", cancel);
    return k_return_unit();
}

static void cancelled_while_block_runs(void) {
    start_cancellable(NULL, let_other_thread_cancel);
}

static const k_case cases[] = {
    {"cancellable/threads/continues-on-resumers-thread", "CANCELLABLE-1", "threads cancellable",
     resumed_by_other_thread, NULL,
     "main     start       suspended\n"
     "thread1  completion  value \"first\"\n"},
    {"cancellable/threads/cancelled-while-block-runs", "CANCELLABLE-3 CANCELLABLE-11",
     "threads cancellable", cancelled_while_block_runs, NULL,
     "thread1  handler  cause\n"
     "thread1  cancel   true\n"
     "main     start    thrown cause\n"},
};
K_CASES(cases);
