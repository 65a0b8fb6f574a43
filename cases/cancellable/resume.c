/* Resuming a cancellable continuation: once, twice, and before it has suspended. */
#include "shared.h"

static void resume_with_cancellation_exception(void) {
    start_cancellable(NULL, k_park);
    k_ref continuation = k_unpark();
    k_resume_with_exception(continuation, k_cancellation("stop"));
    k_log_continuation_state("state", continuation);
}

static k_result throwing_block(k_ref continuation) {
    if (k_parameter())
        k_resume(continuation, k_string("first"));
    return k_throw(k_error("error"));
}

static void block_throws(void) {
    start_cancellable(NULL, throwing_block);
}

static const k_case cases[] = {
    {"cancellable/resume/value", "CANCELLABLE-1 CANCELLABLE-2", "cancellable", suspended,
     K_WITH(STATE, RESUME, STATE),
     "main  start       suspended\n"
     "main  state       active\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  state       completed\n"},
    {"cancellable/resume/exception", "CANCELLABLE-1 CANCELLABLE-2", "cancellable", suspended,
     K_WITH(FAIL, STATE),
     "main  start       suspended\n"
     "main  completion  thrown error\n"
     "main  resume      returned\n"
     "main  state       completed\n"},
    {"cancellable/resume/cancellation-exception-is-no-cancel", "CANCELLABLE-2", "cancellable",
     resume_with_cancellation_exception, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"
     "main  state       completed\n"},
    {"cancellable/resume/value-inside-block", "CANCELLABLE-3 CANCELLABLE-2", "cancellable",
     in_block, K_WITH(STATE, RESUME, STATE),
     "main  state   active\n"
     "main  resume  returned\n"
     "main  state   completed\n"
     "main  start   value \"first\"\n"},
    {"cancellable/resume/exception-inside-block", "CANCELLABLE-3", "cancellable", in_block,
     K_WITH(FAIL),
     "main  resume  returned\n"
     "main  start   thrown error\n"},
    {"cancellable/resume/twice", "CANCELLABLE-5", "cancellable", suspended,
     K_WITH(RESUME, RESUME_AGAIN, FAIL),
     "main  start       suspended\n"
     "main  completion  value \"first\"\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"
     "main  resume      thrown IllegalStateException#2\n"},
    {"cancellable/resume/value-after-exception", "CANCELLABLE-5", "cancellable", suspended,
     K_WITH(FAIL, RESUME),
     "main  start       suspended\n"
     "main  completion  thrown error\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"},
    {"cancellable/resume/twice-inside-block", "CANCELLABLE-5", "cancellable", in_block,
     K_WITH(RESUME, RESUME_AGAIN),
     "main  resume  returned\n"
     "main  resume  thrown IllegalStateException#1\n"
     "main  start   value \"first\"\n"},
    {"cancellable/resume/block-throws", "CANCELLABLE-38", "cancellable", block_throws,
     K_WITH(false), "main  start  thrown error\n"},
    {"cancellable/resume/block-resumes-then-throws", "CANCELLABLE-4", "cancellable", block_throws,
     K_WITH(true), "main  start  thrown error\n"},
};
K_CASES(cases);
