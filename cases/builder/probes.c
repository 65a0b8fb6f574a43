/* The debug probes that the builders fire. */
#include "shared.h"

static k_result forward(k_result result) {
    k_log_result("replacement", result);
    return k_try_resume_with(k_lookup("original"), result);
}

static k_result replace(k_ref completion) {
    k_log("created");
    (void)k_named("original", completion);
    return k_return(k_named("replacement", k_continuation(k_context_of(completion), forward)));
}

static k_result resumed(k_ref frame) {
    k_log_value("resumed", frame);
    return k_return_unit();
}

static k_result suspended(k_ref frame) {
    k_log_value("suspended", frame);
    return k_return_unit();
}

static void builds(void) {
    kcts_start start = (kcts_start)k_parameter();
    k_install_probes(replace, resumed, suspended);
    k_ref block = builder_block("block", builder_returns);
    k_ref job = k_async(k_queue_dispatcher("queue"), start, block);
    k_log("built");
    builder_run(job, start);
    k_remove_probes();
    k_log_job_state("job", job);
}

static void scope(void) {
    k_install_probes(replace, resumed, suspended);
    builder_enter(COROUTINE_SCOPE, NULL, builder_returns);
    builder_enter(COROUTINE_SCOPE, NULL, builder_holds);
    k_remove_probes();
    k_resume(k_unpark(), k_int(1));
}

static const k_case cases[] = {
    {"builder/probes/default-is-created-and-resumed", "BUILDER-37",
     "context probes dispatchers jobs builders", builds, K_WITH(KCTS_START_DEFAULT),
     "main  created\n"
     "main  built\n"
     "main  resumed      object#1\n"
     "main  block        value \"value\"\n"
     "main  replacement  value \"value\"\n"
     "main  job          completed\n"},
    {"builder/probes/lazy-is-created-and-resumed", "BUILDER-37",
     "context probes dispatchers jobs builders", builds, K_WITH(KCTS_START_LAZY),
     "main  created\n"
     "main  built\n"
     "main  start        true\n"
     "main  resumed      object#1\n"
     "main  block        value \"value\"\n"
     "main  replacement  value \"value\"\n"
     "main  job          completed\n"},
    {"builder/probes/atomic-is-created-and-resumed", "BUILDER-37",
     "context probes dispatchers jobs builders", builds, K_WITH(KCTS_START_ATOMIC),
     "main  created\n"
     "main  built\n"
     "main  resumed      object#1\n"
     "main  block        value \"value\"\n"
     "main  replacement  value \"value\"\n"
     "main  job          completed\n"},
    {"builder/probes/undispatched-is-created-and-resumed", "BUILDER-37",
     "context probes dispatchers jobs builders", builds, K_WITH(KCTS_START_UNDISPATCHED),
     "main  created\n"
     "main  resumed      replacement\n"
     "main  block        value \"value\"\n"
     "main  replacement  value \"value\"\n"
     "main  built\n"
     "main  job          completed\n"},
    {"builder/probes/scope-only-suspends", "BUILDER-37", "probes builders", scope, NULL,
     "main  block      value \"value\"\n"
     "main  scope      value \"value\"\n"
     "main  holding\n"
     "main  suspended  object#1\n"
     "main  suspended  object#2\n"
     "main  block      value 1\n"
     "main  scope      value 1\n"},
};
K_CASES(cases);
