/* Which failures reach a CoroutineExceptionHandler, and whose. */
#include "shared.h"

static k_ref reporting(const char *kind, k_ref parent) {
    k_ref handler = k_logging_handler(kind);
    return parent ? k_plus(parent, handler) : handler;
}

static k_result log_job_and_exception(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("job", k_get(arguments[0], k_job_key()));
    k_log_value("reported", arguments[1]);
    return k_return_unit();
}

static void root_ends(void) {
    k_ref handler = k_exception_handler(k_lambda_with(log_job_and_exception, NULL));
    k_ref job = k_named("root", launch_parked(handler));
    k_resume_with(k_unpark(), ending_result());
    watch("cause", job);
}

static void async_fails(void) {
    k_ref job = async_parked(reporting("reported", NULL));
    k_resume_with_exception(k_unpark(), k_error("error"));
    watch("cause", job);
}

static void fails_after_cancellation(void) {
    k_cancel(launch_parked(reporting("reported", NULL)), k_cancellation("stop"));
    k_resume_with_exception(k_unpark(), k_error("error"));
}

static void fail_child_of(k_ref parent) {
    (void)launch_parked(reporting("child-handler", parent));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log_job_state("parent", parent);
}

/* The parameter is the number of plain jobs between the two coroutines. */
static void under_launch(void) {
    k_ref parent = launch_parked(reporting("root-handler", NULL));
    k_ref body = k_unpark();
    for (int i = 0; i < k_parameter(); i++)
        parent = k_job(parent);
    fail_child_of(parent);
    k_resume(body, k_unit());
}

static void under_supervisor(void) {
    k_ref root = launch_parked(reporting("root-handler", NULL));
    k_ref body = k_unpark();
    k_ref supervisor = k_supervisor_job(root);
    fail_child_of(supervisor);
    (void)k_complete(supervisor);
    k_resume(body, k_unit());
    watch("root-cause", root);
}

static void under_plain_jobs(void) {
    fail_child_of(k_job(k_job(NULL)));
}

static void under_supervised_job(void) {
    k_ref supervisor = k_supervisor_job(NULL);
    fail_child_of(k_job(supervisor));
    (void)k_complete(supervisor);
}

static void under_deferred(void) {
    k_ref deferred = k_deferred(NULL);
    fail_child_of(deferred);
    start_await(deferred, NULL);
}

static void under_finished_parent(void) {
    k_ref parent = k_deferred(NULL);
    (void)k_complete_with(parent, k_return_unit());
    fail_child_of(parent);
}

static void waits_for_children(void) {
    (void)launch_parked(launch_parked(reporting("reported", NULL)));
    k_resume_with_exception(k_unpark(), k_error("first"));
    k_log("child-ends");
    k_resume_with_exception(k_unpark(), k_error("second"));
}

static k_result look_at_job(void *data, const k_ref *arguments) {
    (void)data;
    k_ref job = k_get(arguments[0], k_job_key());
    k_log_job_state("job", job);
    k_log_job_state("late", async_parked(job));
    log_children(job);
    return k_return_unit();
}

static void before_completion(void) {
    watch("ended", launch_parked(k_exception_handler(k_lambda_with(look_at_job, NULL))));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log("late-child-ends");
    k_resume(k_unpark(), k_unit());
}

static void without_job(void) {
    k_log_outcome("empty", k_ensure_active(k_empty_context()));
    k_ref job = k_job(NULL);
    k_ref context = reporting("reported", job);
    k_cancel(job, k_cancellation("stop"));
    k_log_outcome("with-job", k_ensure_active(context));
    k_log_outcome("without-job", k_ensure_active(k_minus_key(context, k_job_key())));
    k_log_outcome("non-cancellable", k_ensure_active(k_plus(context, k_non_cancellable())));
}

static void under_non_cancellable(void) {
    fail_child_of(k_non_cancellable());
}

static k_result log_element(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("element", k_get(arguments[0], k_lookup("key")));
    k_log_value("job", k_get(arguments[0], k_job_key()));
    return k_return_unit();
}

static void gets_the_whole_context(void) {
    k_ref supervisor = k_supervisor_job(NULL);
    k_ref context = k_plus(supervisor, k_element("element", k_named("key", k_key())));
    k_ref handler = k_exception_handler(k_lambda_with(log_element, NULL));
    (void)k_named("child", launch_parked(k_plus(context, handler)));
    k_resume_with_exception(k_unpark(), k_error("error"));
    (void)k_complete(supervisor);
}

static const k_case cases[] = {
    {"job/report/root-fails", "JOB-39", "context jobs builders", root_ends, K_WITH(FAIL),
     "main  job       root\n"
     "main  reported  error\n"
     "main  cause     error\n"},
    {"job/report/not-a-cancellation", "JOB-40", "jobs builders", root_ends, K_WITH(CANCEL),
     "main  cause  stop\n"},
    {"job/report/not-for-async", "JOB-40", "jobs builders", async_fails, NULL,
     "main  cause  error\n"},
    {"job/report/failure-after-cancellation", "JOB-39 JOB-21", "jobs builders",
     fails_after_cancellation, NULL, "main  reported  error\n"},
    {"job/report/by-the-root-only", "JOB-39 JOB-40", "context jobs builders", under_launch, NULL,
     "main  parent        cancelled\n"
     "main  root-handler  error\n"},
    {"job/report/through-plain-jobs", "JOB-41", "context jobs builders", under_launch, K_WITH(2),
     "main  parent        completed,cancelled\n"
     "main  root-handler  error\n"},
    {"job/report/under-supervisor", "JOB-39 JOB-24", "context jobs builders", under_supervisor,
     NULL,
     "main  child-handler  error\n"
     "main  parent         active\n"
     "main  root-cause     null\n"},
    {"job/report/under-plain-jobs", "JOB-41", "context jobs builders", under_plain_jobs, NULL,
     "main  child-handler  error\n"
     "main  parent         completed,cancelled\n"},
    {"job/report/under-supervised-job", "JOB-41", "context jobs builders", under_supervised_job,
     NULL,
     "main  child-handler  error\n"
     "main  parent         completed,cancelled\n"},
    {"job/report/not-under-deferred", "JOB-41", "context jobs deferred builders", under_deferred,
     NULL,
     "main  parent  completed,cancelled\n"
     "main  await   thrown error\n"},
    {"job/report/under-finished-parent", "JOB-12 JOB-39", "context jobs deferred builders",
     under_finished_parent, NULL,
     "main  child-handler  error\n"
     "main  parent         completed\n"},
    {"job/report/once-after-the-children", "JOB-39 JOB-20", "jobs builders", waits_for_children,
     NULL,
     "main  child-ends\n"
     "main  reported    first\n"},
    {"job/report/before-completion", "JOB-42", "context jobs builders", before_completion, NULL,
     "main  job              cancelled\n"
     "main  late             cancelled\n"
     "main  children         0\n"
     "main  ended            error\n"
     "main  late-child-ends\n"},
    {"job/ensure-active/finds-the-job-in-a-context", "JOB-48", "context jobs", without_job, NULL,
     "main  empty            returned\n"
     "main  with-job         thrown stop  ~JOB-56 any-cancellation\n"
     "main  without-job      returned\n"
     "main  non-cancellable  returned\n"},
    {"job/report/under-non-cancellable", "JOB-46 JOB-39", "context jobs builders",
     under_non_cancellable, NULL,
     "main  child-handler  error\n"
     "main  parent         active\n"},
    {"job/report/with-the-failed-coroutines-context", "JOB-39", "context jobs builders",
     gets_the_whole_context, NULL,
     "main  element  element\n"
     "main  job      child\n"},
};
K_CASES(cases);
