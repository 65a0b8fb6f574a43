/* resumeUndispatched, on the dispatcher of the coroutine and on another. */
#include "shared.h"

static void on_own_dispatcher(void) {
    k_log_dispatches();
    after_suspending(k_queue_dispatcher("queue"));
}

static void in_block_on_own_dispatcher(void) {
    k_log_dispatches();
    inside_block(k_queue_dispatcher("queue"));
}

static void on_other_dispatcher(void) {
    (void)k_queue_dispatcher("queue");
    k_log_dispatches();
    after_suspending(k_queue_dispatcher("other"));
}

static void without_dispatcher(void) {
    (void)k_queue_dispatcher("queue");
    k_log_dispatches();
    after_suspending(NULL);
}

static const k_case cases[] = {
    {"cancellable/undispatched/value", "CANCELLABLE-30", "cancellable dispatchers",
     on_own_dispatcher, K_WITH(RESUME_IN_PLACE, STATE),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  state       completed\n"},
    {"cancellable/undispatched/exception", "CANCELLABLE-30", "cancellable dispatchers",
     on_own_dispatcher, K_WITH(FAIL_IN_PLACE),
     "main  start       suspended\n"
     "main  completion  thrown error\n"
     "main  resume      returned\n"},
    {"cancellable/undispatched/twice", "CANCELLABLE-30 CANCELLABLE-5", "cancellable dispatchers",
     on_own_dispatcher, K_WITH(RESUME_IN_PLACE, FAIL_IN_PLACE),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"},
    {"cancellable/undispatched/after-cancel", "CANCELLABLE-30 CANCELLABLE-9",
     "cancellable dispatchers", on_own_dispatcher, K_WITH(CANCEL, RESUME_IN_PLACE, RUN),
     "main  start       suspended\n"
     "main  dispatch    queue\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  thrown cause\n"},
    {"cancellable/undispatched/inside-block", "CANCELLABLE-30 CANCELLABLE-3",
     "cancellable dispatchers", in_block_on_own_dispatcher, K_WITH(RESUME_IN_PLACE),
     "main  resume  returned\n"
     "main  start   value \"first\"\n"},
    {"cancellable/undispatched/value-on-other-dispatcher", "CANCELLABLE-31",
     "cancellable dispatchers", on_other_dispatcher, K_WITH(RESUME_IN_PLACE, RUN),
     "main  start       suspended\n"
     "main  dispatch    other\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  value \"first\"\n"},
    {"cancellable/undispatched/exception-on-other-dispatcher", "CANCELLABLE-31",
     "cancellable dispatchers", on_other_dispatcher, K_WITH(FAIL_IN_PLACE, RUN),
     "main  start       suspended\n"
     "main  dispatch    other\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  thrown error\n"},
    {"cancellable/undispatched/coroutine-has-no-dispatcher", "CANCELLABLE-31",
     "cancellable dispatchers", without_dispatcher, K_WITH(RESUME_IN_PLACE),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"},
};
K_CASES(cases);
