/* async in each start mode: it returns, fails, or is cancelled before or after its start. */
#include "shared.h"

static kcts_start mode(void) {
    return (kcts_start)k_parameter();
}

static k_ref run_async(k_ref parent, builder_body *body) {
    k_ref deferred = k_async(builder_context(parent), mode(), builder_block("block", body));
    k_log("built");
    builder_run(deferred, mode());
    return deferred;
}

static void returns(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred = run_async(parent, builder_returns);
    builder_await(deferred);
    builder_await(deferred);
    (void)k_complete(parent);
}

static void fails(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred = run_async(parent, builder_fails);
    k_log_job_state("parent", parent);
    builder_await(deferred);
}

static void parent_cancelled(void) {
    k_ref parent = builder_cancelled_job();
    builder_await(run_async(parent, builder_returns));
}

static void cancelled_later(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred = run_async(parent, builder_waits);
    builder_stop(deferred);
    builder_await(deferred);
    k_run_all();
    (void)k_complete(parent);
}

static void parent_cancelled_in_queue(void) {
    k_ref parent = k_job(NULL);
    k_ref deferred =
        k_async(builder_context(parent), mode(), builder_block("block", builder_returns));
    (void)k_start(deferred);
    builder_stop(parent);
    k_run_all();
    builder_await(deferred);
}

static const k_case cases[] = {
    {"builder/async/default-returns", "BUILDER-1 BUILDER-14",
     "context dispatchers jobs deferred builders", returns, K_WITH(KCTS_START_DEFAULT),
     "main  built\n"
     "main  block  value \"value\"\n"
     "main  await  value \"value\"\n"
     "main  await  value \"value\"\n"},
    {"builder/async/lazy-returns", "BUILDER-2 BUILDER-14",
     "context dispatchers jobs deferred builders", returns, K_WITH(KCTS_START_LAZY),
     "main  built\n"
     "main  start  true\n"
     "main  block  value \"value\"\n"
     "main  await  value \"value\"\n"
     "main  await  value \"value\"\n"},
    {"builder/async/atomic-returns", "BUILDER-4 BUILDER-14",
     "context dispatchers jobs deferred builders", returns, K_WITH(KCTS_START_ATOMIC),
     "main  built\n"
     "main  block  value \"value\"\n"
     "main  await  value \"value\"\n"
     "main  await  value \"value\"\n"},
    {"builder/async/undispatched-returns", "BUILDER-5 BUILDER-14",
     "context dispatchers jobs deferred builders", returns, K_WITH(KCTS_START_UNDISPATCHED),
     "main  block  value \"value\"\n"
     "main  built\n"
     "main  await  value \"value\"\n"
     "main  await  value \"value\"\n"},
    {"builder/async/default-fails", "BUILDER-13 BUILDER-14",
     "context dispatchers jobs deferred builders", fails, K_WITH(KCTS_START_DEFAULT),
     "main  built\n"
     "main  block   thrown error\n"
     "main  parent  completed,cancelled\n"
     "main  await   thrown error\n"},
    {"builder/async/lazy-fails", "BUILDER-13 BUILDER-14",
     "context dispatchers jobs deferred builders", fails, K_WITH(KCTS_START_LAZY),
     "main  built\n"
     "main  start   true\n"
     "main  block   thrown error\n"
     "main  parent  completed,cancelled\n"
     "main  await   thrown error\n"},
    {"builder/async/atomic-fails", "BUILDER-13 BUILDER-14",
     "context dispatchers jobs deferred builders", fails, K_WITH(KCTS_START_ATOMIC),
     "main  built\n"
     "main  block   thrown error\n"
     "main  parent  completed,cancelled\n"
     "main  await   thrown error\n"},
    {"builder/async/undispatched-fails", "BUILDER-13 BUILDER-14",
     "context dispatchers jobs deferred builders", fails, K_WITH(KCTS_START_UNDISPATCHED),
     "main  block   thrown error\n"
     "main  built\n"
     "main  parent  completed,cancelled\n"
     "main  await   thrown error\n"},
    {"builder/async/default-in-cancelled-parent", "BUILDER-3 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled, K_WITH(KCTS_START_DEFAULT),
     "main  built\n"
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/lazy-in-cancelled-parent", "BUILDER-3 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled, K_WITH(KCTS_START_LAZY),
     "main  built\n"
     "main  start  false\n"
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/atomic-in-cancelled-parent", "BUILDER-4 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled, K_WITH(KCTS_START_ATOMIC),
     "main  built\n"
     "main  block  value \"value\"\n"
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/undispatched-in-cancelled-parent", "BUILDER-5 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled,
     K_WITH(KCTS_START_UNDISPATCHED),
     "main  block  value \"value\"\n"
     "main  built\n"
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/default-cancelled-while-suspended", "BUILDER-6 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", cancelled_later,
     K_WITH(KCTS_START_DEFAULT),
     "main  built\n"
     "main  waiting\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  await  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/async/lazy-cancelled-while-suspended", "BUILDER-6 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", cancelled_later,
     K_WITH(KCTS_START_LAZY),
     "main  built\n"
     "main  start  true\n"
     "main  waiting\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  await  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/async/atomic-cancelled-while-suspended", "BUILDER-6 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", cancelled_later,
     K_WITH(KCTS_START_ATOMIC),
     "main  built\n"
     "main  waiting\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  await  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/async/undispatched-cancelled-while-suspended", "BUILDER-6 BUILDER-14",
     "context cancellable dispatchers jobs deferred builders", cancelled_later,
     K_WITH(KCTS_START_UNDISPATCHED),
     "main  waiting\n"
     "main  built\n"
     "main  block  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  await  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/async/default-loses-its-parent-in-the-queue", "BUILDER-3 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled_in_queue,
     K_WITH(KCTS_START_DEFAULT),
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/lazy-loses-its-parent-in-the-queue", "BUILDER-3 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled_in_queue,
     K_WITH(KCTS_START_LAZY),
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/async/atomic-loses-its-parent-in-the-queue", "BUILDER-4 BUILDER-14",
     "context dispatchers jobs deferred builders", parent_cancelled_in_queue,
     K_WITH(KCTS_START_ATOMIC),
     "main  block  value \"value\"\n"
     "main  await  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
};
K_CASES(cases);
