/* launch in each start mode: it returns, fails, or is cancelled before or after its start. */
#include "shared.h"

static kcts_start mode(void) {
    return (kcts_start)k_parameter();
}

static k_ref launch_in(k_ref parent, builder_body *body) {
    return k_launch(builder_context(parent), mode(), builder_block("block", body));
}

static void ends(builder_body *body) {
    k_ref parent = k_job(NULL);
    k_ref job = launch_in(parent, body);
    k_log_job_state("built", job);
    builder_run(job, mode());
    k_log_job_state("job", job);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void returns(void) {
    ends(builder_returns);
}

static void fails(void) {
    ends(builder_fails);
}

static void parent_cancelled(void) {
    k_ref parent = builder_cancelled_job();
    k_ref job = launch_in(parent, builder_waits);
    k_log("built");
    builder_run(job, mode());
    k_log_job_state("job", job);
}

static void cancelled_in_queue(void) {
    k_ref parent = k_job(NULL);
    k_ref job = launch_in(parent, builder_waits);
    k_log_bool("start", k_start(job));
    builder_stop(job);
    k_run_all();
    k_log_job_state("job", job);
    (void)k_complete(parent);
}

static void cancelled_later(void) {
    k_ref parent = k_job(NULL);
    k_ref job = launch_in(parent, builder_waits);
    builder_run(job, mode());
    builder_stop(job);
    k_log_job_state("job", job);
    k_run_all();
    k_log_job_state("job", job);
    (void)k_complete(parent);
}

static const k_case cases[] = {
    {"builder/launch/default-returns", "BUILDER-1", "context dispatchers jobs builders", returns,
     K_WITH(KCTS_START_DEFAULT),
     "main  built   active\n"
     "main  block   value \"value\"\n"
     "main  job     completed\n"
     "main  parent  active\n"},
    {"builder/launch/lazy-returns", "BUILDER-2", "context dispatchers jobs builders", returns,
     K_WITH(KCTS_START_LAZY),
     "main  built   none\n"
     "main  start   true\n"
     "main  block   value \"value\"\n"
     "main  job     completed\n"
     "main  parent  active\n"},
    {"builder/launch/atomic-returns", "BUILDER-4", "context dispatchers jobs builders", returns,
     K_WITH(KCTS_START_ATOMIC),
     "main  built   active\n"
     "main  block   value \"value\"\n"
     "main  job     completed\n"
     "main  parent  active\n"},
    {"builder/launch/undispatched-returns", "BUILDER-5", "context dispatchers jobs builders",
     returns, K_WITH(KCTS_START_UNDISPATCHED),
     "main  block   value \"value\"\n"
     "main  built   completed\n"
     "main  job     completed\n"
     "main  parent  active\n"},
    {"builder/launch/default-fails", "BUILDER-1 BUILDER-12", "context dispatchers jobs builders",
     fails, K_WITH(KCTS_START_DEFAULT),
     "main  built     active\n"
     "main  block     thrown error\n"
     "main  reported  error\n"
     "main  job       completed,cancelled\n"
     "main  parent    completed,cancelled\n"},
    {"builder/launch/lazy-fails", "BUILDER-2 BUILDER-12", "context dispatchers jobs builders",
     fails, K_WITH(KCTS_START_LAZY),
     "main  built     none\n"
     "main  start     true\n"
     "main  block     thrown error\n"
     "main  reported  error\n"
     "main  job       completed,cancelled\n"
     "main  parent    completed,cancelled\n"},
    {"builder/launch/atomic-fails", "BUILDER-4 BUILDER-12", "context dispatchers jobs builders",
     fails, K_WITH(KCTS_START_ATOMIC),
     "main  built     active\n"
     "main  block     thrown error\n"
     "main  reported  error\n"
     "main  job       completed,cancelled\n"
     "main  parent    completed,cancelled\n"},
    {"builder/launch/undispatched-fails", "BUILDER-5 BUILDER-12",
     "context dispatchers jobs builders", fails, K_WITH(KCTS_START_UNDISPATCHED),
     "main  block     thrown error\n"
     "main  reported  error\n"
     "main  built     completed,cancelled\n"
     "main  job       completed,cancelled\n"
     "main  parent    completed,cancelled\n"},
    {"builder/launch/default-in-cancelled-parent", "BUILDER-3", "context dispatchers jobs builders",
     parent_cancelled, K_WITH(KCTS_START_DEFAULT),
     "main  built\n"
     "main  job  completed,cancelled\n"},
    {"builder/launch/lazy-in-cancelled-parent", "BUILDER-3", "context dispatchers jobs builders",
     parent_cancelled, K_WITH(KCTS_START_LAZY),
     "main  built\n"
     "main  start  false\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/atomic-in-cancelled-parent", "BUILDER-4 BUILDER-6",
     "context cancellable dispatchers jobs builders", parent_cancelled, K_WITH(KCTS_START_ATOMIC),
     "main  built\n"
     "main  waiting\n"
     "main  block  thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/undispatched-in-cancelled-parent", "BUILDER-5 BUILDER-6",
     "context cancellable dispatchers jobs builders", parent_cancelled,
     K_WITH(KCTS_START_UNDISPATCHED),
     "main  waiting\n"
     "main  block  thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  built  ~CANCELLABLE-19 earlier 1\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/default-cancelled-in-the-queue", "BUILDER-3",
     "context dispatchers jobs builders", cancelled_in_queue, K_WITH(KCTS_START_DEFAULT),
     "main  start  false\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/lazy-cancelled-in-the-queue", "BUILDER-3", "context dispatchers jobs builders",
     cancelled_in_queue, K_WITH(KCTS_START_LAZY),
     "main  start  true\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/atomic-cancelled-in-the-queue", "BUILDER-4 BUILDER-6",
     "context cancellable dispatchers jobs builders", cancelled_in_queue, K_WITH(KCTS_START_ATOMIC),
     "main  start  false\n"
     "main  waiting\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/default-cancelled-while-suspended", "BUILDER-6",
     "context cancellable dispatchers jobs builders", cancelled_later, K_WITH(KCTS_START_DEFAULT),
     "main  waiting\n"
     "main  job    cancelled\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/lazy-cancelled-while-suspended", "BUILDER-6",
     "context cancellable dispatchers jobs builders", cancelled_later, K_WITH(KCTS_START_LAZY),
     "main  start  true\n"
     "main  waiting\n"
     "main  job    cancelled\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/atomic-cancelled-while-suspended", "BUILDER-6",
     "context cancellable dispatchers jobs builders", cancelled_later, K_WITH(KCTS_START_ATOMIC),
     "main  waiting\n"
     "main  job    cancelled\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
    {"builder/launch/undispatched-cancelled-while-suspended", "BUILDER-5 BUILDER-6",
     "context cancellable dispatchers jobs builders", cancelled_later,
     K_WITH(KCTS_START_UNDISPATCHED),
     "main  waiting\n"
     "main  job    cancelled\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job    completed,cancelled\n"},
};
K_CASES(cases);
