/* Builders under a new parent, which they start, and whose dispatcher then throws. */
#include "shared.h"

static void launches(void) {
    k_log_outcome("launch",
                  K_TRY(builders, launch(refused_job(), KCTS_START_UNDISPATCHED, logging_block())));
}

static void blocks(void) {
    k_log_outcome("run-blocking", k_run_blocking(refused_job(), logging_block()));
}

static k_result tail_calls_with_timeout(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_with_timeout(1000, logging_block(), caller);
}

static void sets_timeout(void) {
    k_ref function = k_function(NULL, .frameless = tail_calls_with_timeout, .kind = KCTS_REFERENCE);
    k_log_result("start",
                 k_start_unintercepted_or_return(function, NULL, k_completion(refused_job())));
}

static const k_case cases[] = {
    {"job/new/dispatcher-throws-inside-launch", "JOB-13 BUILDER-34", "dispatchers builders",
     launches, NULL, "main  launch  thrown refused\n"},
    {"job/new/dispatcher-throws-inside-run-blocking", "JOB-13 BUILDER-34",
     "dispatchers builders blocking", blocks, NULL, "main  run-blocking  thrown refused\n"},
    {"job/new/dispatcher-throws-inside-with-timeout", "JOB-13 BUILDER-34",
     "dispatchers timeouts builders", sets_timeout, NULL, "main  start  thrown refused\n"},
};
K_CASES(cases);
