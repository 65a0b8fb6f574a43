/* join and await with a dispatcher between the job and the caller. */
#include "shared.h"

static void wait_on_queue(bool cancels) {
    k_ref caller = k_job(NULL);
    wait_in(k_plus(caller, k_queue_dispatcher("queue")));
    complete_deferred();
    if (cancels)
        k_cancel(caller, k_cancellation("stop"));
    k_run_all();
    (void)k_complete(caller);
}

static void resumed(void) {
    wait_on_queue(false);
}

static void cancelled(void) {
    wait_on_queue(true);
}

static void started_by_await(void) {
    start_await(k_async(k_queue_dispatcher("queue"), KCTS_START_LAZY, logging_block()), NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"job/join/resumes-on-dispatcher", "JOB-32", "context dispatchers jobs deferred", resumed,
     K_WITH(JOIN),
     "main  join        suspended\n"
     "main  complete    true\n"
     "main  completion  value unit\n"},
    {"job/join/cancelled-in-the-queue", "JOB-33", "context dispatchers jobs deferred", cancelled,
     K_WITH(JOIN),
     "main  join        suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"job/await/resumes-on-dispatcher", "JOB-36", "context dispatchers jobs deferred", resumed,
     K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  complete    true\n"
     "main  completion  value \"value\"\n"},
    {"job/await/cancelled-in-the-queue", "JOB-37", "context dispatchers jobs deferred", cancelled,
     K_WITH(AWAIT),
     "main  await       suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"job/new/started-by-await", "JOB-34", "dispatchers deferred builders", started_by_await, NULL,
     "main  await       suspended\n"
     "main  body\n"
     "main  completion  value \"value\"\n"},
};
K_CASES(cases);
