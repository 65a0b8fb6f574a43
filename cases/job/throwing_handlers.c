/* Completion handlers that throw. */
#include "shared.h"

static k_result throw_named(void *name, const k_ref *arguments) {
    (void)arguments;
    return k_throw(k_error(name));
}

static const kcts_lambda *thrower(const char *name) {
    return k_lambda_with(throw_named, (void *)name);
}

/* Logs what the call threw and its cause, and returns the former. */
static k_ref log_thrown(k_result result) {
    k_log_outcome("end", result);
    k_ref thrown = k_is_thrown(result) ? result.handle : k_error("nothing");
    k_log_value("its-cause", k_cause(thrown));
    return thrown;
}

static void wrapped_and_rethrown(void) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, thrower("broken"));
    (void)log_thrown(k_parameter() == COMPLETE ? K_TRY(jobs, complete(job, NULL))
                                               : K_TRY(jobs, cancel(job, NULL)));
    k_log_job_state("job", job);
}

static void others_still_run(void) {
    k_ref job = k_job(NULL);
    (void)k_invoke_on_completion(job, thrower("first"));
    watch("between", job);
    (void)k_invoke_on_completion(job, thrower("second"));
    log_suppressed(log_thrown(K_TRY(jobs, complete(job, NULL))));
}

static void installed_late(void) {
    k_ref job = k_job(NULL);
    (void)k_complete(job);
    k_log_outcome("install", K_TRY(jobs, invoke_on_completion(job, thrower("broken"))));
}

static void of_waiting_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_invoke_on_completion(parent, thrower("broken"));
    (void)k_complete(parent);
    watch("after", child);
    k_ref thrown = log_thrown(K_TRY(jobs, complete(child, NULL)));
    k_log_value("its-cause", k_cause(k_cause(thrown)));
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
    (void)k_invoke_on_completion(job, thrower("broken"));
    watch("after", job);
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return_unit()));
    k_log_job_state("job", job);
}

static void of_cancelled_child(void) {
    k_ref parent = reporting_coroutine();
    (void)k_invoke_on_completion(k_job(parent), thrower("broken"));
    watch("sibling", k_job(parent));
    k_log_outcome("cancel", K_TRY(jobs, cancel(parent, cancellation("stop"))));
    k_resume(k_unpark(), k_unit());
    watch("cause", parent);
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
    {"job/handler/two-throw", "JOB-31", "exceptions jobs", others_still_run, NULL,
     "main  between     null\n"
     "main  end         thrown Throwable#1\n"
     "main  its-cause   first\n"
     "main  suppressed  second\n"
     "main  suppressed  null\n"},
    {"job/handler/throws-inside-install", "JOB-31", "jobs", installed_late, NULL,
     "main  install  thrown broken\n"},
    {"job/handler/of-waiting-parent-throws", "JOB-31", "exceptions jobs", of_waiting_parent, NULL,
     "main  after      null\n"
     "main  end        thrown Throwable#1\n"
     "main  its-cause  Throwable#2\n"
     "main  its-cause  broken\n"},
    {"job/handler/of-coroutine-throws", "JOB-31", "exceptions jobs builders", of_coroutine, NULL,
     "main  after      null\n"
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
};
K_CASES(cases);
