/* Job.join and Deferred.await: a cancellable suspension that a completion handler resumes. */
#include "cancellable.h"

static kont_result outcome_of(kont_job *deferred) {
    return kont_result_retain(deferred->cause ? kont_failure(deferred->cause)
                                              : kont_success(deferred->value));
}

static kont_exception *resume_waiter(kont_value data, kont_exception *cause) {
    (void)cause;
    kont__cancellable *waiter = kont_as_object(data);
    kont_result result = waiter->awaited ? outcome_of(waiter->awaited) : kont_success(kont_unit());
    return kont_resume_with(kont_retain(waiter), result);
}

static kont_exception *wait_for(void *job, kont_continuation *waiter) {
    kont_disposable *handle;
    kont_exception *thrown = kont_job_invoke_on_completion(
        job, (kont_handler){resume_waiter, kont_object(waiter)}, &handle);
    if (KONT__OOM(thrown)) {
        return thrown;
    }
    thrown = kont_invoke_on_cancellation(
        waiter, (kont_handler){kont__dispose_handler, kont_object(handle)});
    kont_release(handle);
    return thrown;
}

/* [JOB-34] [JOB-37] [JOB-57] */
static kont_result start_and_wait(kont_job *job, kont_job *awaited, kont_continuation *caller) {
    bool started;
    kont_exception *thrown = kont_job_start(job, &started);
    return thrown ? kont_failure(thrown)
                  : kont__suspend_cancellable(caller, awaited, wait_for, job);
}

/* [JOB-32] [JOB-33] [JOB-58] [RACE-31] */
kont_result kont_job_join(kont_job *job, kont_continuation *caller) {
    KONT__CHECK_JOB(job);
    KONT__CHECK_GIVEN(caller);
    if (job == kont_non_cancellable()) {
        return kont_failure(kont_exception_new(KONT_UNSUPPORTED_OPERATION_EXCEPTION,
                                               "This job is always active", NULL));
    }
    if (!kont_job_is_completed(job)) {
        return start_and_wait(job, NULL, caller);
    }
    kont_exception *cancellation = kont_ensure_active(caller->object.context);
    return cancellation ? kont_failure(cancellation) : kont_success(kont_unit());
}

/* [JOB-36] [JOB-38] */
kont_result kont_deferred_await(kont_job *deferred, kont_continuation *caller) {
    KONT__CHECK_JOB(deferred);
    KONT__CHECK_GIVEN(caller);
    /* Unlike join, this gives a finished outcome even to a cancelled caller. */
    return kont_job_is_completed(deferred) ? outcome_of(deferred)
                                           : start_and_wait(deferred, deferred, caller);
}

/* [AWAIT-7] */
kont_result kont_job_cancel_and_join(kont_job *job, kont_continuation *caller) {
    KONT__CHECK_JOB(job);
    KONT__CHECK_GIVEN(caller);
    kont_exception *thrown = kont_job_cancel(job, NULL);
    return thrown ? kont_failure(thrown) : kont_job_join(job, caller);
}

static kont_result not_complete(void) {
    return kont_failure(kont__illegal_state("This job has not completed yet"));
}

/* [AWAIT-9] */
kont_result kont_deferred_get_completed(kont_job *deferred) {
    KONT__CHECK_JOB(deferred);
    return kont_job_is_completed(deferred) ? outcome_of(deferred) : not_complete();
}

/* [AWAIT-10] */
kont_result kont_deferred_get_completion_exception(kont_job *deferred) {
    KONT__CHECK_JOB(deferred);
    return kont_job_is_completed(deferred) ? kont_success(kont_object(kont_retain(deferred->cause)))
                                           : not_complete();
}
