/* Trees that are wider or deeper than a runtime's first array, page or limit. */
#include "shared.h"

enum {
    MANY = 70
};

static k_result count(void *counter, const k_ref *arguments) {
    (void)arguments;
    ++*(int *)counter;
    return k_return_unit();
}

static void waits_for_straggler(int straggler) {
    k_ref parent = k_job(NULL);
    k_ref children[MANY];
    for (int i = 0; i < MANY; i++)
        children[i] = k_job(parent);
    int *listed = k_allocate(sizeof *listed);
    k_for_each_child(parent, k_lambda_with(count, listed));
    k_log_int("children", *listed);
    (void)k_complete(parent);
    for (int i = 0; i < MANY; i++) {
        if (i != straggler)
            (void)k_complete(children[i]);
    }
    k_log_job_state("parent", parent);
    (void)k_complete(children[straggler]);
    k_log_job_state("parent", parent);
}

static void waits_for_many(void) {
    waits_for_straggler(0);
    waits_for_straggler(MANY - 1);
}

static k_result count_if_told(void *counter, const k_ref *arguments) {
    k_ref cause = arguments[0];
    *(int *)counter +=
        cause && k_is_cancellation(cause) && k_same(k_cause(cause), k_lookup("error"));
    return k_return_unit();
}

static int *children_told_by(k_ref parent) {
    int *told = k_allocate(sizeof *told);
    for (int i = 0; i < MANY; i++)
        (void)k_invoke_on_completion(k_job(parent), k_lambda_with(count_if_told, told));
    return told;
}

static void failure_reaches_many(void) {
    k_ref job = k_job(NULL), supervisor = k_supervisor_job(NULL);
    int *told = children_told_by(job);
    (void)k_complete_exceptionally(job, k_error("error"));
    k_log_int("job", *told);
    told = children_told_by(supervisor);
    (void)k_complete_exceptionally(supervisor, k_error("error"));
    k_log_int("supervisor", *told);
    told = children_told_by(async_parked(NULL));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log_int("coroutine", *told);
}

static k_result log_report(void *data, const k_ref *arguments) {
    (void)data;
    size_t suppressed = 0;
    while (suppressed < 2 * (size_t)MANY && k_suppressed(k_original(arguments[1]), suppressed))
        suppressed++;
    k_log_value("reported", arguments[1]);
    k_log_int("suppressed", (int64_t)suppressed);
    return k_return_unit();
}

static void many_failures(void) {
    k_ref root = launch_parked(k_exception_handler(k_lambda_with(log_report, NULL)));
    k_ref body = k_unpark();
    for (int i = 0; i <= MANY; i++)
        (void)launch_parked(root);
    k_resume_with_exception(k_unpark(), k_error("first"));
    for (int i = 0; i < MANY; i++)
        k_resume_with_exception(k_unpark(), k_error("later"));
    k_resume_with_exception(body, k_cancellation("stop"));
}

static k_ref chain_under(k_ref job) {
    for (int i = 0; i < MANY; i++)
        job = k_job(job);
    return job;
}

static void deep_tree(void) {
    k_ref root = launch_parked(k_logging_handler("root-handler"));
    k_ref body = k_unpark();
    k_ref cousin = chain_under(root);
    (void)launch_parked(k_plus(chain_under(root), k_logging_handler("leaf-handler")));
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log_job_state("cousin", cousin);
    k_resume(body, k_unit());
}

static void one_function_many_times(void) {
    k_ref job = k_job(NULL);
    int *calls = k_allocate(sizeof *calls);
    const kcts_lambda *handler = k_lambda_with(count, calls);
    k_ref handles[MANY];
    for (int i = 0; i < MANY; i++)
        handles[i] = k_invoke_on_completion(job, handler);
    k_dispose(handles[1]);
    k_dispose(handles[MANY - 2]);
    k_dispose(handles[1]);
    (void)k_complete(job);
    k_log_int("calls", *calls);
}

static const k_case cases[] = {
    {"job/size/parent-waits-for-many-children", "JOB-9 JOB-10", "jobs", waits_for_many, NULL,
     "main  children  70\n"
     "main  parent    active\n"
     "main  parent    completed\n"
     "main  children  70\n"
     "main  parent    active\n"
     "main  parent    completed\n"},
    {"job/size/failure-reaches-many-children", "JOB-15 JOB-16 JOB-25", "exceptions jobs builders",
     failure_reaches_many, NULL,
     "main  job         70\n"
     "main  supervisor  70\n"
     "main  coroutine   70\n"},
    {"job/size/report-holds-many-failures", "JOB-20 JOB-21 JOB-39", "exceptions jobs builders",
     many_failures, NULL,
     "main  reported    first\n"
     "main  suppressed  70\n"},
    {"job/size/failure-crosses-a-deep-tree", "JOB-15 JOB-18 JOB-41", "context jobs builders",
     deep_tree, NULL,
     "main  cousin        completed,cancelled\n"
     "main  root-handler  error\n"},
    {"job/size/one-handler-installed-many-times", "JOB-26 JOB-28", "jobs", one_function_many_times,
     NULL, "main  calls  68\n"},
};
K_CASES(cases);
