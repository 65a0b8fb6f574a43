/* A coroutine whose block ends before its child. */
#include "shared.h"

static k_result leaves_child(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_waits);
    return builder_returns(caller);
}

static void launch_waits(void) {
    k_ref block = builder_block("block", leaves_child);
    k_ref job = k_launch(k_queue_dispatcher("queue"), KCTS_START_DEFAULT, block);
    k_run_all();
    k_log_job_state("job", job);
    k_resume(k_unpark(), k_int(1));
    k_run_all();
    k_log_job_state("job", job);
}

static void await_outcome_of(builder_body *body) {
    k_ref context = k_plus(k_logging_handler("reported"), k_queue_dispatcher("queue"));
    builder_await(k_async(context, KCTS_START_DEFAULT, builder_block("block", body)));
    k_run_all();
}

static void child_returns(void) {
    await_outcome_of(leaves_child);
    k_resume(k_unpark(), k_int(1));
    k_run_all();
}

static void child_fails(void) {
    await_outcome_of(leaves_child);
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_run_all();
}

static k_result leaves_child_and_fails(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_waits);
    return builder_fails(caller);
}

static void block_fails(void) {
    await_outcome_of(leaves_child_and_fails);
}

static k_result leaves_child_and_stops(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_waits);
    return k_throw(k_cancellation("stop"));
}

static void block_throws_cancellation(void) {
    k_ref parent = k_job(NULL);
    k_ref block = builder_block("block", leaves_child_and_stops);
    k_ref job = k_launch(builder_context(parent), KCTS_START_DEFAULT, block);
    k_run_all();
    k_log_job_state("job", job);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static const k_case cases[] = {
    {"builder/children/launch-is-active-until-they-end", "BUILDER-11",
     "context cancellable dispatchers jobs builders", launch_waits, NULL,
     "main  waiting\n"
     "main  block  value \"value\"\n"
     "main  job    active\n"
     "main  child  value 1\n"
     "main  job    completed\n"},
    {"builder/children/await-waits-for-them", "BUILDER-11 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", child_returns, NULL,
     "main  waiting\n"
     "main  block  value \"value\"\n"
     "main  child  value 1\n"
     "main  await  value \"value\"\n"},
    {"builder/children/failure-replaces-the-value", "BUILDER-11 BUILDER-13 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", child_fails, NULL,
     "main  waiting\n"
     "main  block  value \"value\"\n"
     "main  child  thrown error\n"
     "main  await  thrown error\n"},
    {"builder/children/failing-block-cancels-them-and-waits", "BUILDER-11 BUILDER-13 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", block_fails, NULL,
     "main  waiting\n"
     "main  block  thrown error\n"
     "main  child  thrown CancellationException#1\n"
     "main  await  thrown error\n"},
    {"builder/children/thrown-cancellation-goes-down-only", "BUILDER-15",
     "context cancellable dispatchers jobs builders", block_throws_cancellation, NULL,
     "main  waiting\n"
     "main  block   thrown stop\n"
     "main  child   thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  job     completed,cancelled\n"
     "main  parent  active\n"},
};
K_CASES(cases);
