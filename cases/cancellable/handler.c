/* invokeOnCancellation, in each state of the continuation, once and twice. */
#include "shared.h"

static k_result log_own_state(k_ref cause) {
    (void)cause;
    k_log_continuation_state("handler", k_lookup("continuation"));
    return k_return_unit();
}

static void handler_reads_state(void) {
    start_cancellable(k_queue_dispatcher("queue"), k_park);
    k_ref continuation = k_named("continuation", k_unpark());
    k_must(k_invoke_on_cancellation(continuation, k_lambda(log_own_state)));
    k_log_dispatches();
    k_log_bool("cancel", k_cancel_continuation(continuation, k_error("cause")));
    k_run_all();
}

static void resumed_with_cancellation(void) {
    start_cancellable(NULL, k_park);
    k_ref continuation = k_unpark();
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    k_resume_with_exception(continuation, k_cancellation("stop"));
}

static const k_case cases[] = {
    {"cancellable/handler/called-once-inside-cancel", "CANCELLABLE-11 CANCELLABLE-8",
     "cancellable dispatchers", on_queue, K_WITH(INSTALL, CANCEL, CANCEL_AGAIN, RUN),
     "main  start       suspended\n"
     "main  install     returned\n"
     "main  handler     cause\n"
     "main  cancel      true\n"
     "main  cancel      false\n"
     "main  run\n"
     "main  completion  thrown cause\n"},
    {"cancellable/handler/installed-after-cancel", "CANCELLABLE-11", "cancellable dispatchers",
     on_queue, K_WITH(CANCEL, INSTALL, RUN),
     "main  start       suspended\n"
     "main  cancel      true\n"
     "main  handler     cause\n"
     "main  install     returned\n"
     "main  run\n"
     "main  completion  thrown cause\n"},
    {"cancellable/handler/not-called-for-value", "CANCELLABLE-12", "cancellable dispatchers",
     on_queue, K_WITH(INSTALL, RESUME, RUN, CANCEL),
     "main  start       suspended\n"
     "main  install     returned\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  value \"first\"\n"
     "main  cancel      false\n"},
    {"cancellable/handler/not-called-for-exception", "CANCELLABLE-12", "cancellable dispatchers",
     on_queue, K_WITH(INSTALL, FAIL, RUN),
     "main  start       suspended\n"
     "main  install     returned\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  thrown error\n"},
    {"cancellable/handler/twice-while-active", "CANCELLABLE-13", "cancellable", in_block,
     K_WITH(INSTALL, INSTALL_AGAIN, CANCEL),
     "main  install  returned\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  handler  cause\n"
     "main  cancel   true\n"
     "main  start    thrown cause\n"},
    {"cancellable/handler/twice-around-cancel", "CANCELLABLE-13", "cancellable", in_block,
     K_WITH(INSTALL, CANCEL, INSTALL_AGAIN),
     "main  install  returned\n"
     "main  handler  cause\n"
     "main  cancel   true\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  start    thrown cause\n"},
    {"cancellable/handler/twice-after-cancel", "CANCELLABLE-13", "cancellable", in_block,
     K_WITH(CANCEL, INSTALL, INSTALL_AGAIN),
     "main  cancel   true\n"
     "main  handler  cause\n"
     "main  install  returned\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  start    thrown cause\n"},
    {"cancellable/handler/twice-around-value", "CANCELLABLE-13", "cancellable", in_block,
     K_WITH(INSTALL, RESUME, INSTALL_AGAIN),
     "main  install  returned\n"
     "main  resume   returned\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  start    value \"first\"\n"},
    {"cancellable/handler/twice-after-value", "CANCELLABLE-13 CANCELLABLE-12", "cancellable",
     in_block, K_WITH(RESUME, INSTALL, INSTALL_AGAIN),
     "main  resume   returned\n"
     "main  install  returned\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  start    value \"first\"\n"},
    {"cancellable/handler/twice-after-exception", "CANCELLABLE-13 CANCELLABLE-12", "cancellable",
     in_block, K_WITH(FAIL, INSTALL, INSTALL_AGAIN),
     "main  resume   returned\n"
     "main  install  returned\n"
     "main  install  thrown IllegalStateException#1\n"
     "main  start    thrown error\n"},
    {"cancellable/handler/sees-cancelled-before-dispatch", "CANCELLABLE-11",
     "cancellable dispatchers", handler_reads_state, NULL,
     "main  start       suspended\n"
     "main  handler     completed,cancelled  ~CANCELLABLE-14 later 1\n"
     "main  dispatch    queue\n"
     "main  cancel      true\n"
     "main  completion  thrown cause\n"},
    {"cancellable/handler/gets-null-without-cause", "CANCELLABLE-15", "cancellable", suspended,
     K_WITH(INSTALL, CANCEL_WITHOUT_CAUSE),
     "main  start       suspended\n"
     "main  install     returned\n"
     "main  handler     null  ~CANCELLABLE-14 later 1\n"
     "main  completion  thrown CancellationException#1\n"
     "main  cancel      true\n"},
    {"cancellable/handler/installed-late-gets-the-exception", "CANCELLABLE-11", "cancellable",
     suspended, K_WITH(CANCEL_WITHOUT_CAUSE, INSTALL),
     "main  start       suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  cancel      true\n"
     "main  handler     CancellationException#1  ~CANCELLABLE-36 or null | Cancellation*\n"
     "main  install     returned\n"},
    {"cancellable/handler/installed-after-delivery", "CANCELLABLE-12", "cancellable", suspended,
     K_WITH(RESUME, INSTALL),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  install     returned\n"},
    {"cancellable/handler/not-called-for-resumed-cancellation", "CANCELLABLE-35", "cancellable",
     resumed_with_cancellation, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"},
    {"cancellable/handler/installed-after-an-ignored-resume", "CANCELLABLE-11 CANCELLABLE-9",
     "cancellable", suspended, K_WITH(CANCEL, RESUME, INSTALL),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  handler     cause\n"
     "main  install     returned\n"},
};
K_CASES(cases);
