/* Which tasks the builders dispatch. */
#include "shared.h"

static void in_cancelled_parent(void) {
    k_ref parent = builder_cancelled_job();
    k_log_dispatches();
    k_ref block = builder_block("block", builder_returns);
    k_ref job = k_launch(builder_context(parent), KCTS_START_DEFAULT, block);
    k_log_job_state("job", job);
    k_run_all();
    k_log_job_state("job", job);
}

static void lazy_cancelled(void) {
    k_log_dispatches();
    k_ref block = builder_block("block", builder_returns);
    k_ref job = k_launch(k_queue_dispatcher("queue"), KCTS_START_LAZY, block);
    builder_stop(job);
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
}

static void with_context_cancelled(void) {
    k_ref caller = k_job(NULL);
    k_log_dispatches();
    builder_enter(OTHER_DISPATCHER, builder_context(caller), builder_returns);
    builder_stop(caller);
    k_log_job_state("caller", caller);
    k_run_all();
}

static k_result leaves_child(k_ref caller) {
    (void)builder_child(caller, KCTS_START_DEFAULT, "child", builder_returns);
    return k_return(k_int(1));
}

static void after_child(void) {
    k_log_dispatches();
    builder_enter(COROUTINE_SCOPE, k_queue_dispatcher("queue"), leaves_child);
    k_run_all();
}

static void there_and_back(void) {
    k_log_dispatches();
    builder_enter(OTHER_DISPATCHER, k_queue_dispatcher("queue"), builder_returns);
    k_run_all();
}

static void over_at_once(void) {
    k_ref caller = builder_cancelled_job();
    k_log_dispatches();
    k_ref added = k_plus(k_non_cancellable(), k_unconfined());
    builder_with(added, builder_context(caller), builder_returns);
    builder_with(added, builder_context(caller), builder_fails);
}

static const k_case cases[] = {
    {"builder/tasks/cancelled-launch-waits-for-its-turn", "BUILDER-7",
     "context dispatchers jobs builders", in_cancelled_parent, NULL,
     "main  dispatch  queue\n"
     "main  job       cancelled\n"
     "main  job       completed,cancelled\n"},
    {"builder/tasks/cancelled-lazy-job-needs-none", "BUILDER-7 BUILDER-3",
     "dispatchers jobs builders", lazy_cancelled, NULL,
     "main  job    completed,cancelled\n"
     "main  start  false\n"},
    {"builder/tasks/cancelled-with-context-waits-for-its-turn", "BUILDER-7",
     "context dispatchers jobs builders", with_context_cancelled, NULL,
     "main  dispatch  other\n"
     "main  caller    cancelled\n"
     "main  dispatch  queue\n"
     "main  scope     thrown stop\n"},
    {"builder/tasks/one-back-after-the-last-child", "BUILDER-26", "context dispatchers builders",
     after_child, NULL,
     "main  dispatch  queue\n"
     "main  block     value 1\n"
     "main  child     value \"value\"\n"
     "main  dispatch  queue\n"
     "main  scope     value 1\n"},
    {"builder/tasks/one-there-and-one-back", "BUILDER-30", "dispatchers builders", there_and_back,
     NULL,
     "main  dispatch  other\n"
     "main  block     value \"value\"\n"
     "main  dispatch  queue\n"
     "main  scope     value \"value\"\n"},
    {"builder/tasks/none-back-if-the-scope-is-over-at-once", "BUILDER-30",
     "context dispatchers jobs builders", over_at_once, NULL,
     "main  block  value \"value\"\n"
     "main  scope  value \"value\"\n"
     "main  block  thrown error\n"
     "main  scope  thrown error\n"},
};
K_CASES(cases);
