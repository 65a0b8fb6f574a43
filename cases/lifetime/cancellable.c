/* A cancellable continuation with no job behind it is all that holds its coroutine. */
#include "shared.h"

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_park, f->self));
    return in;
}

static k_ref start(void) {
    lifetime_start(k_function(waits), NULL);
    return lifetime_hold_only(k_unpark());
}

static void resumed(void) {
    k_ref continuation = start();
    k_resume(continuation, k_int(7));
    lifetime_hold_only(NULL);
}

static void abandoned(void) {
    start();
    lifetime_hold_only(NULL);
}

static void resumed_too_late(void) {
    k_ref continuation = start();
    k_cancel_continuation(continuation, k_error("boom"));
    k_resume(continuation, lifetime_payload());
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/cancellable/held-until-resumed", "LIFETIME-2 LIFETIME-10", "destructors cancellable",
     resumed, NULL,
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
    {"lifetime/cancellable/abandoned-is-freed", "LIFETIME-10", "destructors cancellable", abandoned,
     NULL,
     "main  start   suspended\n"
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/cancellable/value-after-cancel-is-freed", "LIFETIME-2 LIFETIME-6",
     "destructors cancellable", resumed_too_late, NULL,
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  thrown boom\n"
     "main  frames      0\n"},
};
K_CASES(cases);
