/* Completion handlers that throw. */
#include "shared.h"

/* Logs what the call threw and its cause, and returns the latter. */
static k_ref log_thrown(k_result result) {
    k_log_outcome("end", result);
    return log_cause(k_is_thrown(result) ? result.handle : NULL);
}

static void wrapped_and_rethrown(void) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, k_thrower("broken"));
    (void)log_thrown(k_parameter() == COMPLETE ? K_TRY(jobs, complete(job, NULL))
                                               : K_TRY(jobs, cancel(job, NULL)));
    k_log_job_state("job", job);
}

static void others_still_run(void) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, k_thrower("first"));
    watch("between", job);
    (void)k_invoke_on_completion(job, k_thrower("second"));
    k_result result = K_TRY(jobs, complete(job, NULL));
    (void)log_thrown(result);
    if (k_is_thrown(result))
        log_suppressed(result.handle);
}

static void installed_late(void) {
    k_ref job = k_job(NULL);
    (void)k_complete(job);
    k_log_outcome("install", K_TRY(jobs, invoke_on_completion(job, k_thrower("broken"))));
}

static void of_waiting_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_invoke_on_completion(parent, k_thrower("broken"));
    (void)k_complete(parent);
    watch("after", child);
    (void)log_cause(log_thrown(K_TRY(jobs, complete(child, NULL))));
}

static k_result log_causes(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("reported", arguments[1]);
    k_ref cause = k_cause(arguments[1]);
    for (int depth = 0; cause && depth < 3; depth++) {
        k_log_value("its-cause", cause);
        cause = k_cause(cause);
    }
    return k_return_unit();
}

static k_ref reporting_coroutine(void) {
    return async_parked(k_exception_handler(k_lambda_with(log_causes, NULL)));
}

static void of_coroutine(void) {
    k_ref job = reporting_coroutine();
    (void)k_invoke_on_completion(job, k_thrower("broken"));
    watch("after", job);
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return_unit()));
    k_log_job_state("job", job);
}

static void of_cancelled_child(void) {
    k_ref parent = reporting_coroutine();
    (void)k_invoke_on_completion(k_job(parent), k_thrower("broken"));
    watch("sibling", k_job(parent));
    k_log_outcome("cancel", K_TRY(jobs, cancel(parent, k_cancellation("stop"))));
    k_resume(k_unpark(), k_unit());
    watch("cause", parent);
}

static void holds_nobody_up(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_invoke_on_completion(child, k_thrower("broken"));
    start_join(child, NULL);
    (void)k_complete(parent);
    (void)log_thrown(K_TRY(jobs, complete(child, NULL)));
    k_log_job_state("parent", parent);
}

static k_result throw_cancellation(k_ref cause) {
    (void)cause;
    return k_throw(k_cancellation("stop"));
}

static void throws_cancellation(void) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, k_lambda(throw_cancellation));
    (void)log_thrown(K_TRY(jobs, complete(job, NULL)));
    k_log_job_state("job", job);
}

static const k_case cases[] = {
    {"job/handler/throws-inside-complete", "JOB-30", "exceptions jobs", wrapped_and_rethrown,
     K_WITH(COMPLETE),
     "main  end        thrown Throwable#1\n"
     "main  its-cause  broken\n"
     "main  job        completed\n"},
    {"job/handler/throws-inside-cancel", "JOB-30", "exceptions jobs", wrapped_and_rethrown,
     K_WITH(CANCEL_WITHOUT_CAUSE),
     "main  end        thrown Throwable#1\n"
     "main  its-cause  broken\n"
     "main  job        completed,cancelled\n"},
    {"job/handler/two-throw", "JOB-30", "exceptions jobs", others_still_run, NULL,
     "main  between     null\n"
     "main  end         thrown Throwable#1\n"
     "main  its-cause   first  ~JOB-29 or second\n"
     "main  suppressed  second  ~JOB-29 or first  ~JOB-31 optional\n"
     "main  suppressed  null\n"},
    {"job/handler/throws-inside-install", "JOB-30", "jobs", installed_late, NULL,
     "main  install  thrown broken  ~JOB-31 or thrown Throwable#*\n"},
    {"job/handler/of-waiting-parent-throws", "JOB-31", "exceptions jobs", of_waiting_parent, NULL,
     "main  after      null\n"
     "main  end        thrown Throwable#1\n"
     "main  its-cause  Throwable#2\n"
     "main  its-cause  broken\n"},
    {"job/handler/of-coroutine-throws", "JOB-53", "exceptions jobs builders", of_coroutine, NULL,
     "main  after      null  ~JOB-31 later 2\n"
     "main  reported   Throwable#1\n"
     "main  its-cause  broken\n"
     "main  resume     returned\n"
     "main  job        completed\n"},
    {"job/handler/of-cancelled-child-throws", "JOB-31", "exceptions jobs builders",
     of_cancelled_child, NULL,
     "main  sibling    stop\n"
     "main  reported   Throwable#1\n"
     "main  its-cause  Throwable#2\n"
     "main  its-cause  broken\n"
     "main  cancel     returned\n"
     "main  cause      stop\n"},
    {"job/handler/that-throws-holds-nobody-up", "JOB-30", "exceptions jobs", holds_nobody_up, NULL,
     "main  join        suspended\n"
     "main  completion  value unit\n"
     "main  end         thrown Throwable#1\n"
     "main  its-cause   broken\n"
     "main  parent      completed\n"},
    {"job/handler/throws-a-cancellation", "JOB-30", "exceptions jobs", throws_cancellation, NULL,
     "main  end        thrown Throwable#1\n"
     "main  its-cause  stop\n"
     "main  job        completed\n"},
};
K_CASES(cases);
