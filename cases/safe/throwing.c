/* Exceptions that come from the block or from the completion, and not through a resume. */
#include "shared.h"

static k_result parks_and_throws(k_ref continuation) {
    k_park(continuation);
    return k_throw(k_error("boom"));
}

static void block_throws(void) {
    safe_start(parks_and_throws, k_completion(NULL));
    k_ref continuation = k_unpark();
    k_log_outcome("first", k_try_resume_with(continuation, k_return(k_int(1))));
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(2))));
}

static k_result resumes_and_throws(k_ref continuation) {
    k_resume(continuation, k_int(1));
    return k_throw(k_error("boom"));
}

static void block_throws_after_resume(void) {
    safe_start(resumes_and_throws, k_completion(NULL));
}

static k_result logs_and_throws(k_result result) {
    k_log_result("completion", result);
    return k_throw(k_error("boom"));
}

static void completion_throws(void) {
    safe_start(k_park, k_continuation(NULL, logs_and_throws));
    k_ref continuation = k_unpark();
    k_log_outcome("first", k_try_resume_with(continuation, k_return(k_int(1))));
    k_log_outcome("second", k_try_resume_with(continuation, k_return(k_int(2))));
}

static const k_case cases[] = {
    {"safe/block-throws/late-resume-does-nothing", "SAFE-4 SAFE-9", "safe", block_throws, NULL,
     "main  call    thrown boom\n"
     "main  start   value \"done\"\n"
     "main  first   returned  ~SAFE-3 or thrown IllegalStateException#1\n"
     "main  second  thrown IllegalStateException#1  ~SAFE-3 or thrown IllegalStateException#2\n"},
    {"safe/block-throws/overrides-its-own-resume", "SAFE-3", "safe", block_throws_after_resume,
     NULL,
     "main  call   thrown boom\n"
     "main  start  value \"done\"\n"},
    {"safe/completion-throws/resume-is-used-up", "SAFE-6", "safe", completion_throws, NULL,
     "main  start       suspended\n"
     "main  call        value 1\n"
     "main  completion  value \"done\"\n"
     "main  first       thrown boom\n"
     "main  second      thrown IllegalStateException#1\n"},
};
K_CASES(cases);
