/*
 * For a port with no CompletableJob. Many cases on other topics use a Job() only to hold a
 * coroutine until they complete it. Such a job stays in the bridge; any other use makes it the
 * port's.
 */
#include "bridge.h"

static bool is_subject;

void bridge_begin_latches(bool jobs_are_the_subject) {
    is_subject = jobs_are_the_subject;
}

k_ref bridge_job_of(k_ref latch) {
    if (latch->latch.is_used)
        bridge_cannot("a Job() that is joined or completed, and also put to another use");
    bridge_need(ENTRY_jobs_job_new);
    if (!latch->latch.job)
        latch->latch.job = k_must(bridge_take(forwarded.jobs.job_new(NULL)));
    return latch->latch.job;
}

static k_result job_new(k_ref parent) {
    if (!parent && !is_subject)
        return bridge_give(k_return(bridge_new(SORT_LATCH)));
    bridge_need(ENTRY_jobs_job_new);
    return forwarded.jobs.job_new(parent);
}

static bool use_as_latch(k_ref job) {
    return job->sort == SORT_LATCH && !job->latch.job && (job->latch.is_used = true);
}

static k_result join(k_ref job, k_ref caller) {
    if (!use_as_latch(job)) {
        bridge_need(ENTRY_jobs_join);
        return forwarded.jobs.join(job, caller);
    }
    if (job->latch.is_open)
        return bridge_give(k_return(bridge_unit()));
    k_ref *last = &job->latch.waits;
    while (*last)
        last = &(*last)->wait.next;
    return bridge_wait(*last = bridge_new_numbered(SORT_WAIT), caller);
}

static k_result complete(k_ref job, k_ref exception) {
    if (exception || !use_as_latch(job))
        host_end_unsupported("jobs.complete", "");
    bool was_open = job->latch.is_open;
    job->latch.is_open = true;
    for (k_ref wait = job->latch.waits; wait; wait = wait->wait.next)
        (void)k_must(bridge_wake(wait, k_return(bridge_unit())));
    return bridge_give(k_return(bridge_box(!was_open)));
}

void bridge_fill_latches(host_entries *tables) {
    if (port.lacks[FEATURE_COMPLETABLE_JOBS]) {
        tables->jobs.job_new = job_new;
        tables->jobs.join = join;
        tables->jobs.complete = complete;
    }
}
