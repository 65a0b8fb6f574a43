/* Waiting for several jobs. */
#include "../stdlib/routine.h"
#include "../stdlib/snapshot.h"
#include "cancellable.h"

static kont_result call_with_jobs(const char *function, const kont_routine *routine,
                                  kont_job *const *jobs, size_t count, kont_continuation *caller) {
    KONT__CHECK_IN(function, jobs || count == 0, "the array of jobs is NULL");
    kont__snapshot *all = kont__snapshot_new(count);
    if (KONT__OOM(!all)) {
        return kont_failure(kont_out_of_memory());
    }
    for (size_t i = 0; i < count; i++) {
        KONT__CHECK_OBJECT_IN(function, jobs[i], kont__is_among(jobs[i], KONT__JOB, KONT__JOB),
                              "one of those to wait for is not a job");
        kont__snapshot_add(all, kont_object(kont_retain(jobs[i])));
    }
    kont_result result = kont_routine_call(routine, kont_object(all), NULL, caller);
    kont_release(all);
    return result;
}

/* [AWAIT-5] */
KONT_ROUTINE(join_each, .locals = sizeof(size_t)) {
    const kont__snapshot *jobs = kont_as_object(call->data);
    size_t *next = kont_call_locals(call);
    KONT_BEGIN;
    while (*next < jobs->count) {
        KONT_AWAIT(kont_job_join(kont_as_object(jobs->items[(*next)++]), call->frame));
    }
    KONT_END;
}

kont_result kont_join_all(kont_job *const *jobs, size_t count, kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    return call_with_jobs(__func__, &join_each, jobs, count, caller);
}

/* What the completion handlers of one awaitAll share, in a box. */
typedef struct countdown {
    kont__cancellable *waiter;
    atomic_size_t left;
} countdown;

static void countdown_destroy(void *data) {
    kont_release(((countdown *)data)->waiter);
}

/* The first failure ends the wait, or else the last value. [AWAIT-2, RACE-26] */
static kont_exception *count_down(kont_value box, kont_exception *cause) {
    countdown *self = kont_box_data(kont_as_object(box));
    bool ends = cause || --self->left == 0;
    if (ends && kont__cancellable_claim(self->waiter, kont_unit_or(cause),
                                        (kont_on_cancellation){.run = NULL})) {
        kont_retain(cause);
        return kont__cancellable_deliver(kont_retain(self->waiter));
    }
    return NULL;
}

/* Keeps the handles of its handlers in held[0]. [AWAIT-3] */
static kont_exception *watch_all(void *data, kont_continuation *waiter) {
    kont_call *call = data;
    const kont__snapshot *jobs = kont_as_object(call->data);
    void *box = kont_box_new(sizeof(countdown), countdown_destroy);
    if (KONT__OOM(!box)) {
        return kont_out_of_memory();
    }
    countdown *self = kont_box_data(box);
    self->waiter = kont_retain(waiter);
    atomic_init(&self->left, jobs->count);
    kont_exception *thrown = NULL;
    for (size_t i = 0; i < jobs->count && !thrown; i++) {
        kont_job *job = kont_as_object(jobs->items[i]);
        kont_disposable *handle = NULL;
        bool started;
        if (!(thrown = kont_job_start(job, &started))) {
            thrown = kont_job_invoke_on_completion(
                job, (kont_handler){count_down, kont_object(box)}, &handle);
        }
        kont__snapshot_add(kont_as_object(call->held[0]), kont_object(handle));
    }
    kont_release(box);
    return thrown;
}

static kont_result values_of(const kont__snapshot *deferreds) {
    kont__snapshot *values = kont__snapshot_new(deferreds->count);
    for (size_t i = 0; i < deferreds->count && !KONT__OOM(!values); i++) {
        kont_job *deferred = kont_as_object(deferreds->items[i]);
        kont__snapshot_add(values, kont_value_retain(deferred->value));
    }
    kont_iterator *iterator = kont__snapshot_iterator(values);
    return KONT__OOM(!iterator) ? kont_failure(kont_out_of_memory())
                                : kont_success(kont_object(iterator));
}

/* [AWAIT-1, AWAIT-4, LIFETIME-19] */
KONT_ROUTINE(await_each, .arity = 0) {
    const kont__snapshot *deferreds = kont_as_object(call->data);
    KONT_BEGIN;
    if (deferreds->count > 0) {
        call->held[0] = kont_object(kont__snapshot_new(deferreds->count));
        if (KONT__OOM(!kont_as_object(call->held[0]))) {
            return kont_failure(kont_out_of_memory());
        }
        KONT_TRY(kont_suspend_cancellable_coroutine(call->frame, watch_all, call));
        const kont__snapshot *handles = kont_as_object(call->held[0]);
        for (size_t i = 0; i < handles->count; i++) {
            kont_dispose(kont_as_object(handles->items[i]));
        }
    }
    KONT_RETURN(kont_is_failure(result) ? kont_result_retain(result) : values_of(deferreds));
}

kont_result kont_await_all(kont_job *const *deferreds, size_t count, kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    return call_with_jobs(__func__, &await_each, deferreds, count, caller);
}
