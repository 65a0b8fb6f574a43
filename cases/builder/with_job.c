/* withContext with a job in its argument: NonCancellable, or another. */
#include "shared.h"

static void resume_block(void) {
    k_run_all();
    k_resume(k_unpark(), k_int(1));
    k_run_all();
}

static void shielded_elsewhere(void) {
    k_ref caller = builder_cancelled_job();
    k_ref added = k_plus(k_non_cancellable(), k_queue_dispatcher("other"));
    builder_with(added, builder_context(caller), builder_waits);
    resume_block();
}

static void detached(void) {
    k_ref caller = k_job(NULL), given = k_job(NULL);
    builder_with(given, builder_context(caller), builder_waits);
    builder_stop(caller);
    k_log_job_state("caller", caller);
    resume_block();
    (void)k_complete(given);
}

static k_result leaves_child(k_ref caller) {
    builder_child_elsewhere(caller, KCTS_START_DEFAULT, builder_waits);
    return builder_returns(caller);
}

static void shielded_with_child(void) {
    k_ref caller = builder_cancelled_job();
    builder_with(k_non_cancellable(), builder_context(caller), leaves_child);
    resume_block();
}

static void given_cancelled_before(void) {
    k_ref given = builder_cancelled_job();
    builder_with(given, k_queue_dispatcher("queue"), builder_returns);
    k_run_all();
}

static void given_cancelled_meanwhile(void) {
    k_ref caller = k_job(NULL), given = k_job(NULL);
    builder_with(given, builder_context(caller), builder_waits);
    builder_stop(given);
    k_run_all();
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static void given_survives_failure(void) {
    k_ref given = k_job(NULL);
    builder_with(given, k_logging_handler("reported"), builder_fails);
    k_log_job_state("given", given);
    (void)k_complete(given);
}

static const k_case cases[] = {
    {"builder/non-cancellable/loses-the-value-across-dispatchers", "BUILDER-31 BUILDER-23",
     "context cancellable dispatchers jobs builders", shielded_elsewhere, NULL,
     "main  waiting\n"
     "main  block  value 1\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/non-cancellable/loses-the-value-after-a-child", "BUILDER-31 BUILDER-23",
     "context cancellable dispatchers jobs builders", shielded_with_child, NULL,
     "main  block  value \"value\"\n"
     "main  waiting\n"
     "main  child  value 1\n"
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/given-job/detaches-the-block-from-the-caller", "BUILDER-32",
     "context cancellable dispatchers jobs builders", detached, NULL,
     "main  waiting\n"
     "main  caller  completed,cancelled\n"
     "main  block   value 1\n"
     "main  scope   value 1\n"},
    {"builder/given-job/cancelled-before", "BUILDER-32 BUILDER-27", "dispatchers jobs builders",
     given_cancelled_before, NULL,
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/given-job/cancelled-meanwhile", "BUILDER-32",
     "context cancellable dispatchers jobs builders", given_cancelled_meanwhile, NULL,
     "main  waiting\n"
     "main  block   thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  scope   thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"
     "main  caller  active\n"},
    {"builder/given-job/survives-a-failure", "BUILDER-32 BUILDER-19", "jobs builders",
     given_survives_failure, NULL,
     "main  block  thrown error\n"
     "main  scope  thrown error\n"
     "main  given  active\n"},
};
K_CASES(cases);
