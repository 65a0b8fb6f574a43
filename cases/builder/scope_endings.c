/* Rarer ways for a scope's block to end, and what is left of the scope. */
#include "shared.h"

static k_result leaves_child_and_stops(k_ref caller) {
    (void)builder_child(caller, KCTS_START_UNDISPATCHED, "child", builder_waits);
    return k_throw(k_cancellation("stop"));
}

static void throws_cancellation(void) {
    k_ref caller = builder_run_scope(leaves_child_and_stops);
    (void)k_complete(caller);
    k_log_job_state("caller", caller);
}

static void fails_when_cancelled(void) {
    builder_stop(builder_run_scope(builder_holds));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_run_all();
}

static k_result shows_its_job(k_ref caller) {
    return k_return(k_named("job", builder_job_of(caller)));
}

static void completes_its_job(void) {
    k_ref caller = builder_run_scope(shows_its_job);
    k_log_job_state("job", k_lookup("job"));
    (void)k_complete(caller);
    k_log_job_state("caller", caller);
}

static const char passes_it_on[] =
    "main  waiting\n"
    "main  block    thrown stop\n"
    "main  child    thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
    "main  scope    thrown stop  ~BUILDER-40 any-cancellation\n"
    "main  caller   completed\n";

static const char throws_the_failure[] =
    "main  holding\n"
    "main  block    thrown error\n"
    "main  scope    thrown error\n";

static const char leaves_nothing[] =
    "main  block   value job\n"
    "main  scope   value job\n"
    "main  job     completed\n"
    "main  caller  completed\n";

static const k_case cases[] = {
    {"builder/coroutine-scope/block-throws-a-cancellation", "BUILDER-19",
     "context cancellable dispatchers jobs builders", throws_cancellation, K_WITH(COROUTINE_SCOPE),
     passes_it_on},
    {"builder/supervisor-scope/block-throws-a-cancellation", "BUILDER-19",
     "context cancellable dispatchers jobs builders", throws_cancellation, K_WITH(SUPERVISOR_SCOPE),
     passes_it_on},
    {"builder/with-context/same-dispatcher-block-throws-a-cancellation", "BUILDER-19",
     "context cancellable dispatchers jobs builders", throws_cancellation, K_WITH(SAME_DISPATCHER),
     passes_it_on},
    {"builder/with-context/other-dispatcher-block-throws-a-cancellation", "BUILDER-19",
     "context cancellable dispatchers jobs builders", throws_cancellation, K_WITH(OTHER_DISPATCHER),
     passes_it_on},
    {"builder/coroutine-scope/fails-after-a-cancellation", "BUILDER-41 JOB-21",
     "context dispatchers jobs builders", fails_when_cancelled, K_WITH(COROUTINE_SCOPE),
     throws_the_failure},
    {"builder/supervisor-scope/fails-after-a-cancellation", "BUILDER-41 JOB-21",
     "context dispatchers jobs builders", fails_when_cancelled, K_WITH(SUPERVISOR_SCOPE),
     throws_the_failure},
    {"builder/with-context/same-dispatcher-fails-after-a-cancellation", "BUILDER-41 JOB-21",
     "context dispatchers jobs builders", fails_when_cancelled, K_WITH(SAME_DISPATCHER),
     throws_the_failure},
    {"builder/coroutine-scope/completes-its-job", "BUILDER-17 BUILDER-18",
     "context dispatchers jobs builders", completes_its_job, K_WITH(COROUTINE_SCOPE),
     leaves_nothing},
    {"builder/supervisor-scope/completes-its-job", "BUILDER-17 BUILDER-18",
     "context dispatchers jobs builders", completes_its_job, K_WITH(SUPERVISOR_SCOPE),
     leaves_nothing},
    {"builder/with-context/same-dispatcher-completes-its-job", "BUILDER-17 BUILDER-18",
     "context dispatchers jobs builders", completes_its_job, K_WITH(SAME_DISPATCHER),
     leaves_nothing},
    {"builder/with-context/other-dispatcher-completes-its-job", "BUILDER-17 BUILDER-18",
     "context dispatchers jobs builders", completes_its_job, K_WITH(OTHER_DISPATCHER),
     leaves_nothing},
};
K_CASES(cases);
