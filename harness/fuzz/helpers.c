/* The other functions on jobs. */
#include "interpreter.h"

enum {
    MOST_JOBS = 3 /* the largest number that is an argument */
};

/* The newest jobs. If there are too few, some come twice. */
static size_t gather(const fuzz_site *site, k_ref jobs[MOST_JOBS]) {
    size_t count = 0;
    for (int back = 0; back < site->arguments[0]; back++) {
        const fuzz_made *job = fuzz_pick(&fuzz_world.jobs, back,
                                         site->code == FUZZ_AWAIT_ALL ? fuzz_is_deferred : NULL);
        if (job)
            jobs[count++] = job->object;
    }
    return count;
}

static k_result awaits_all(k_frame *f, k_result in) {
    const fuzz_site site = fuzz_site_of(f->n, NULL);
    k_ref jobs[MOST_JOBS];
    K_SUSPEND_ONCE(f->i = (int)gather(&site, jobs),
                   K_TRY(job_helpers, await_all(jobs, (size_t)f->i, f->self)));
    if (k_is_thrown(in))
        return in;
    k_log_list(fuzz_label(f->n, ":value").text, in.handle);
    return k_return_unit();
}

k_result fuzz_call_helper(const fuzz_site *site) {
    if (site->code == FUZZ_AWAIT_ALL)
        return k_call(awaits_all, site->index, site->caller);
    if (site->code == FUZZ_AWAIT_CANCELLATION)
        return K_TRY(job_helpers, await_cancellation(site->caller));
    if (site->code == FUZZ_JOIN_ALL) {
        k_ref jobs[MOST_JOBS];
        size_t count = gather(site, jobs);
        return K_TRY(job_helpers, join_all(jobs, count, site->caller));
    }
    const fuzz_made *job = fuzz_pick(&fuzz_world.jobs, site->arguments[0], NULL);
    return job ? K_TRY(job_helpers, cancel_and_join(job->object, site->caller)) : fuzz_skipped();
}

void fuzz_act_as_helper(const fuzz_site *site) {
    bool cancels = site->code == FUZZ_CANCEL_CHILDREN;
    const fuzz_made *job =
        fuzz_pick(&fuzz_world.jobs, site->arguments[0], cancels ? NULL : fuzz_is_deferred);
    if (!job)
        return;
    fuzz_text label = fuzz_label(site->index, "");
    if (cancels)
        k_log_outcome(
            label.text,
            K_TRY(job_helpers, cancel_children(job->object, fuzz_cause(site, FUZZ_CANCELLATION))));
    else
        k_log_result(label.text, site->arguments[1] ? k_get_completion_exception(job->object)
                                                    : k_get_completed(job->object));
}
