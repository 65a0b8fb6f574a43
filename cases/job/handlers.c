/* invokeOnCompletion. */
#include "shared.h"

static void called_once(void) {
    k_ref job = k_job(NULL);
    watch("handler", job);
    k_log("installed");
    end_job(job);
    k_log("ended");
    k_cancel(job, NULL);
}

static void installed_late(void) {
    k_ref job = k_job(NULL);
    end_job(job);
    k_ref handle = watch("handler", job);
    k_log("installed");
    k_dispose(handle);
}

static void disposed(void) {
    k_ref job = k_job(NULL);
    k_ref before = watch("before", job);
    k_ref kept = watch("kept", job);
    k_ref after = watch("after", job);
    k_dispose(before);
    k_dispose(after);
    k_dispose(before);
    (void)k_complete(job);
    k_dispose(kept);
}

static void disposed_while_completing(void) {
    k_ref job = k_job(NULL);
    k_ref child = k_job(job);
    k_ref handle = watch("disposed", job);
    (void)k_complete(job);
    watch("kept", job);
    k_dispose(handle);
    k_log("child-completes");
    (void)k_complete(child);
}

static k_result look_around(k_ref cause) {
    (void)cause;
    k_log_job_state("job", k_lookup("job"));
    log_children(k_lookup("parent"));
    watch("nested", k_lookup("job"));
    k_dispose(k_lookup("last"));
    return k_return_unit();
}

static void run_in_order(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_ref job = k_named("job", k_job(parent));
    watch("first", job);
    start_join(job, NULL);
    (void)k_invoke_on_completion(job, k_lambda(look_around));
    (void)k_named("last", watch("last", job));
    (void)k_complete(job);
    (void)k_complete(parent);
}

static void parent_takes_its_turn(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    watch("parent", parent);
    watch("before", child);
    (void)k_complete(parent);
    watch("after", child);
    (void)k_complete(child);
}

static void parent_waits_for_one_at_a_time(void) {
    k_ref parent = k_job(NULL);
    k_ref first = k_job(parent);
    k_ref second = k_job(parent);
    watch("parent", parent);
    (void)k_complete(parent);
    watch("before", second);
    (void)k_complete(first);
    watch("after", second);
    (void)k_complete(second);
}

static k_result look_at_own_job(k_ref cause) {
    (void)cause;
    k_log_job_state("job", k_lookup("job"));
    watch("nested", k_lookup("job"));
    start_join(k_lookup("job"), NULL);
    return k_return_unit();
}

static void finds_job_complete(void) {
    k_ref job = k_named("job", k_job(NULL));
    (void)k_invoke_on_completion(job, k_lambda(look_at_own_job));
    (void)k_complete(job);
}

static const k_case cases[] = {
    {"job/handler/on-completion", "JOB-26", "jobs", called_once, K_WITH(COMPLETE),
     "main  installed\n"
     "main  handler    null\n"
     "main  ended\n"},
    {"job/handler/on-failure", "JOB-26", "jobs", called_once, K_WITH(FAIL),
     "main  installed\n"
     "main  handler    error\n"
     "main  ended\n"},
    {"job/handler/on-cancellation", "JOB-26", "jobs", called_once, K_WITH(CANCEL),
     "main  installed\n"
     "main  handler    stop\n"
     "main  ended\n"},
    {"job/handler/installed-after-completion", "JOB-27", "jobs", installed_late, K_WITH(COMPLETE),
     "main  handler    null\n"
     "main  installed\n"},
    {"job/handler/installed-after-failure", "JOB-27", "jobs", installed_late, K_WITH(FAIL),
     "main  handler    error\n"
     "main  installed\n"},
    {"job/handler/disposed", "JOB-28", "jobs", disposed, NULL, "main  kept  null\n"},
    {"job/handler/disposed-while-completing", "JOB-28 JOB-26", "jobs", disposed_while_completing,
     NULL,
     "main  child-completes\n"
     "main  kept             null\n"},
    {"job/handler/order", "JOB-29", "jobs", run_in_order, NULL,
     "main  join        suspended\n"
     "main  first       null\n"
     "main  completion  value unit\n"
     "main  job         completed\n"
     "main  children    0\n"
     "main  nested      null\n"
     "main  last        null\n"},
    {"job/handler/parent-takes-its-turn", "JOB-29", "jobs", parent_takes_its_turn, NULL,
     "main  before  null\n"
     "main  parent  null\n"
     "main  after   null\n"},
    {"job/handler/parent-waits-for-one-child-at-a-time", "JOB-29", "jobs",
     parent_waits_for_one_at_a_time, NULL,
     "main  before  null\n"
     "main  parent  null\n"
     "main  after   null\n"},
    {"job/handler/finds-the-job-complete", "JOB-26 JOB-27 JOB-32", "jobs", finds_job_complete, NULL,
     "main  job     completed\n"
     "main  nested  null\n"
     "main  join    value unit\n"},
};
K_CASES(cases);
