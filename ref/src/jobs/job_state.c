/* What a job says of itself: its state, its outcome, and the exception that stands for its end. */
#include "job.h"

#include <stdio.h>

_Atomic(kont__wake_fn *) kont__wake_timers;

/* The state at one moment. */
typedef struct snapshot {
    kont__phase phase;
    bool has_cause;
} snapshot;

/* [JOB-1, JOB-50, RACE-13] */
static inline snapshot look_at(kont_job *job) {
    kont__lock(&job->lock);
    snapshot now = {job->phase, job->cause != NULL};
    kont__unlock(&job->lock);
    return now;
}

/* A user may be polling for the job's end. */
static snapshot ask_after(kont_job *job) {
    kont__wake_timers_if_asleep();
    return look_at(job);
}

bool kont_job_is_active(kont_job *job) {
    KONT__CHECK_JOB(job);
    kont__wake_timers_if_asleep();
    return job->is_active;
}

bool kont_job_is_completed(kont_job *job) {
    KONT__CHECK_JOB(job);
    return ask_after(job).phase == KONT__COMPLETE;
}

bool kont_job_is_cancelled(kont_job *job) {
    KONT__CHECK_JOB(job);
    return ask_after(job).has_cause;
}

kont_exception *kont__job_cause(kont_job *job) {
    kont__lock(&job->lock);
    kont_exception *cause = kont_retain(job->cause);
    kont__unlock(&job->lock);
    return cause;
}

kont_result kont__job_take_result(kont_job *job) {
    kont_value value = job->value; /* It may well be the job itself, or its context. */
    job->value = kont_null();
    if (job->cause) {
        kont_value_release(value);
        return kont_failure(kont_retain(job->cause));
    }

    return kont_success(value);
}

/* `cause` if it is a cancellation, and otherwise a new one that has it as its cause. [JOB-16]
 * [JOB-17] [JOB-51] */
static kont_exception *as_cancellation(const char *subject, const char *state,
                                       kont_exception *cause) {
    if (cause && kont_exception_is_cancellation(cause)) {
        return kont_retain(cause);
    }
    char message[64];
    snprintf(message, sizeof message, "%s %s", subject, state);
    return kont_exception_new(KONT_CANCELLATION_EXCEPTION, message, cause);
}

/* A job issues two kinds: for itself, under its address, and for its children, under the next. */
static kont_exception *issued_by(uintptr_t issuer, kont_exception *cancellation,
                                 const kont_exception *cause) {
    if (cause && cancellation != cause && !KONT__OOM(cancellation == kont_out_of_memory())) {
        cancellation->issuer = issuer;
    }
    return cancellation;
}

kont_exception *kont__child_cancellation(kont_job *parent, const char *state,
                                         kont_exception *cause) {
    return issued_by((uintptr_t)parent + 1, as_cancellation("Parent job is", state, cause), cause);
}

kont_exception *kont__was_cancelled(kont_job *job, kont_exception *cause) {
    return as_cancellation(job->type->bodiless ? "Job" : job->type->name, "was cancelled", cause);
}

/* Apart, so that the check of an active job stays short. */
__attribute__((noinline)) static kont_exception *cancellation_of(kont_job *job) {
    kont__lock(&job->lock);
    kont__phase phase = job->phase;
    kont_exception *cause = kont_retain(job->cause);
    kont__unlock(&job->lock);

    kont_exception *cancellation = NULL;
    if (phase == KONT__NEW) {
        cancellation = kont__illegal_state("Job is still new or active");
    } else if (phase == KONT__COMPLETE) {
        cancellation = cause ? kont__was_cancelled(job, cause)
                             : as_cancellation(job->type->name, "has completed normally", NULL);
    } else if (cause) {
        cancellation = as_cancellation(job->type->name, "is cancelling", cause);
    }
    issued_by((uintptr_t)job, cancellation, cause);
    kont_release(cause);
    return cancellation;
}

kont_exception *kont__job_cancellation(kont_job *job) {
    return job->is_active ? NULL : cancellation_of(job);
}

/* [JOB-48] [JOB-49] [JOB-56] */
kont_exception *kont_ensure_active(kont_context *context) {
    KONT__CHECK_GIVEN(context);
    kont_job *job = kont__job_in(context);
    return job ? kont__job_cancellation(job) : NULL;
}

/* [AWAIT-12] */
bool kont_context_is_active(kont_context *context) {
    KONT__CHECK_CONTEXT(context);
    kont_job *job = kont__job_in(context);
    return !job || kont_job_is_active(job);
}
