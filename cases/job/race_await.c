/* A deferred fails while the job of a coroutine that awaits it is cancelled. */
#include "shared.h"

static k_ref deferred, error;

static void fail(void) {
    (void)k_complete_with(deferred, k_throw(error));
}

static void cancel_while_failing(void) {
    k_ref caller = k_job(NULL);
    k_ref stop = k_cancellation("stop");
    deferred = k_deferred(NULL);
    error = k_error("error");
    start_await(deferred, caller);
    k_start_rival(fail);
    k_cancel(caller, stop);
    k_join_rival();
}

static void cancel_against_failure(void) {
    k_race(cancel_while_failing);
}

static const k_case cases[] = {
    {"job/race/await-cancelled-as-the-deferred-fails", "JOB-50 JOB-36 JOB-37",
     "threads jobs deferred", cancel_against_failure, NULL,
     "main     await       suspended\n"
     "main     completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or\n"
     "main     await       suspended\n"
     "main     completion  thrown error\n"
     "or\n"
     "main     await       suspended\n"
     "thread1  completion  thrown error\n"},
};
K_RACES(cases);
