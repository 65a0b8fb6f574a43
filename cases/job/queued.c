/* join and await with a dispatcher between the job and the caller. */
#include "shared.h"

/* The parameter says whether the caller is cancelled while its task is queued. */
static void wait_on_queue(void (*start)(k_ref job, k_ref context)) {
    k_ref deferred = k_deferred(NULL);
    k_ref caller = k_job(NULL);
    start(deferred, k_plus(caller, k_queue_dispatcher("queue")));
    k_log_bool("complete", k_complete_with(deferred, k_return(k_string("value"))));
    if (k_parameter())
        k_cancel(caller, cancellation("stop"));
    k_run_all();
    (void)k_complete(caller);
}

static void joins(void) {
    wait_on_queue(start_join);
}

static void awaits(void) {
    wait_on_queue(start_await);
}

static void started_by_await(void) {
    start_await(k_async(k_queue_dispatcher("queue"), KCTS_START_LAZY, logging_block()), NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"job/join/resumes-on-dispatcher", "JOB-32", "context dispatchers jobs deferred", joins,
     K_WITH(false),
     "main  join        suspended\n"
     "main  complete    true\n"
     "main  completion  value unit\n"},
    {"job/join/cancelled-in-the-queue", "JOB-33", "context dispatchers jobs deferred", joins,
     K_WITH(true),
     "main  join        suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop\n"},
    {"job/await/resumes-on-dispatcher", "JOB-36", "context dispatchers jobs deferred", awaits,
     K_WITH(false),
     "main  await       suspended\n"
     "main  complete    true\n"
     "main  completion  value \"value\"\n"},
    {"job/await/cancelled-in-the-queue", "JOB-37", "context dispatchers jobs deferred", awaits,
     K_WITH(true),
     "main  await       suspended\n"
     "main  complete    true\n"
     "main  completion  thrown stop\n"},
    {"job/new/started-by-await", "JOB-34", "dispatchers deferred builders", started_by_await, NULL,
     "main  await       suspended\n"
     "main  body\n"
     "main  completion  value \"value\"\n"},
};
K_CASES(cases);
