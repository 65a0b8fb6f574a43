/* Cancelling a continuation directly, in each order with a resume. */
#include "shared.h"

static void cancellation_with_a_cause(void) {
    start_cancellable(NULL, k_park);
    k_ref stop = k_exception(KCTS_CANCELLATION, "stop", k_error("error"));
    k_log_bool("cancel", k_cancel_continuation(k_unpark(), stop));
}

static const k_case cases[] = {
    {"cancellable/cancel/with-cause", "CANCELLABLE-7 CANCELLABLE-2", "cancellable", suspended,
     K_WITH(CANCEL, STATE),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  state       completed,cancelled\n"},
    {"cancellable/cancel/without-cause", "CANCELLABLE-7", "cancellable", suspended,
     K_WITH(CANCEL_WITHOUT_CAUSE),
     "main  start       suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  cancel      true\n"},
    {"cancellable/cancel/inside-block", "CANCELLABLE-7 CANCELLABLE-3", "cancellable", in_block,
     K_WITH(CANCEL),
     "main  cancel  true\n"
     "main  start   thrown cause\n"},
    {"cancellable/cancel/twice-inside-block", "CANCELLABLE-8", "cancellable", in_block,
     K_WITH(CANCEL, CANCEL_AGAIN),
     "main  cancel  true\n"
     "main  cancel  false\n"
     "main  start   thrown cause\n"},
    {"cancellable/cancel/after-value", "CANCELLABLE-8", "cancellable", suspended,
     K_WITH(RESUME, CANCEL, STATE),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  cancel      false\n"
     "main  state       completed\n"},
    {"cancellable/cancel/after-exception", "CANCELLABLE-8", "cancellable", suspended,
     K_WITH(FAIL, CANCEL, STATE),
     "main  start       suspended\n"
     "main  completion  thrown error\n"
     "main  resume      returned\n"
     "main  cancel      false\n"
     "main  state       completed\n"},
    {"cancellable/cancel/then-value", "CANCELLABLE-9", "cancellable", suspended,
     K_WITH(CANCEL, RESUME, STATE),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  state       completed,cancelled\n"},
    {"cancellable/cancel/then-exception-inside-block", "CANCELLABLE-9", "cancellable", in_block,
     K_WITH(CANCEL, FAIL),
     "main  cancel  true\n"
     "main  resume  returned\n"
     "main  start   thrown cause\n"},
    {"cancellable/cancel/then-two-resumes", "CANCELLABLE-10", "cancellable", suspended,
     K_WITH(CANCEL, RESUME, RESUME_AGAIN),
     "main  start       suspended\n"
     "main  completion  thrown cause\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"},
    {"cancellable/cancel/cancellation-with-a-cause", "CANCELLABLE-7", "cancellable",
     cancellation_with_a_cause, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"
     "main  cancel      true\n"},
};
K_CASES(cases);
