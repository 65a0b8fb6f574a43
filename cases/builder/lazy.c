/* What starts a lazy coroutine. */
#include "shared.h"

static k_ref lazy_async(const char *kind) {
    k_ref block = builder_block(kind, builder_returns);
    return k_named("lazy", k_async(k_queue_dispatcher("queue"), KCTS_START_LAZY, block));
}

static void started_twice(void) {
    k_ref job = lazy_async("block");
    k_log_bool("start", k_start(job));
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
    k_run_all();
}

static k_result joins(k_ref caller) {
    return k_join(k_lookup("lazy"), caller);
}

static void joined(void) {
    k_ref block = builder_block("block", builder_returns);
    k_ref job = k_named("lazy", k_launch(k_queue_dispatcher("queue"), KCTS_START_LAZY, block));
    builder_call("join", NULL, joins);
    k_log_job_state("job", job);
    k_run_all();
}

static void awaited(void) {
    k_ref job = lazy_async("block");
    builder_await(job);
    k_log_job_state("job", job);
    k_run_all();
}

static void given_a_child(void) {
    k_ref parent = lazy_async("parent");
    k_ref block = builder_block("child", builder_returns);
    (void)k_launch(builder_context(parent), KCTS_START_DEFAULT, block);
    k_log_job_state("job", parent);
    k_run_all();
}

static const k_case cases[] = {
    {"builder/lazy/started-twice-runs-once", "BUILDER-2", started_twice, 0,
     "main  start  true\n"
     "main  job    active\n"
     "main  start  false\n"
     "main  block  value \"value\"\n"},
    {"builder/lazy/join-starts-it", "BUILDER-2", joined, 0,
     "main  job    active\n"
     "main  block  value \"value\"\n"
     "main  join   value unit\n"},
    {"builder/lazy/await-starts-it", "BUILDER-2 BUILDER-14", awaited, 0,
     "main  job    active\n"
     "main  block  value \"value\"\n"
     "main  await  value \"value\"\n"},
    {"builder/lazy/a-child-starts-it", "BUILDER-8", given_a_child, 0,
     "main  job     active\n"
     "main  parent  value \"value\"\n"
     "main  child   value \"value\"\n"},
};
K_CASES(cases, "core context dispatchers jobs deferred builders");
