/* Job.invokeOnCompletion, and the DisposableHandle that it returns. */
#include "../objects/cycles.h"
#include "job.h"

struct kont_disposable {
    kont__node node; /* owns its job */
    kont_handler handler;
};

/* Whoever takes the handler out of its list releases its data, which often owns the handle. */
static kont_exception *completion_handler_run(kont__node *node, kont_exception *cause) {
    kont_handler handler = ((kont_disposable *)node)->handler;
    kont_exception *thrown = handler.run(handler.data, cause);
    kont_value_release(handler.data);
    return thrown;
}

/* [JOB-27] [RACE-12] */
kont_exception *kont_job_invoke_on_completion(kont_job *job, kont_handler handler,
                                              kont_disposable **handle) {
    KONT__CHECK_JOB(job);
    KONT__CHECK_GIVEN(handle);
    KONT__CHECK(handler.run, "`handler.run` is NULL");
    kont__wake_timers_if_asleep();
    *handle = NULL;
    if (job == kont_non_cancellable()) {
        return NULL;
    }
    kont_disposable *self = kont__new(KONT__COMPLETION_HANDLER, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_out_of_memory();
    }
    self->node.job = kont_retain(job);
    self->handler = handler;
    kont_value_retain(handler.data);

    kont__lock(&job->lock);
    bool complete = job->phase == KONT__COMPLETE;
    if (!complete) {
        kont__job_link(job, kont__retain_new(self));
    }
    kont__unlock(&job->lock);
    if (!complete) {
        *handle = self;
        return NULL;
    }
    kont_exception *thrown = completion_handler_run(&self->node, job->cause);
    kont_release(self);
    return thrown;
}

/* [JOB-28, RACE-14] */
void kont_dispose(kont_disposable *handle) {
    KONT__CHECK(!handle || kont__type_of(handle) == KONT__COMPLETION_HANDLER,
                "`handle` is not a disposable handle");
    if (handle && kont__job_remove(&handle->node)) {
        kont_value_release(handle->handler.data);
        kont_release(handle);
    }
}

static void completion_handler_destroy(void *object) {
    kont_disposable *self = object;
    kont_release(self->node.job);
}

kont_exception *kont__dispose_handler(kont_value handle, kont_exception *cause) {
    (void)cause;
    kont_dispose(kont_as_object(handle));
    return NULL;
}

static kont_value handle_reference_at(void *object, size_t index) {
    kont_disposable *self = object;
    return index == 0 ? kont_object(self->node.job) : kont__no_value();
}

KONT__AT_LOAD static void define_completion_handler(void) {
    static const kont__cycle_class type = {handle_reference_at, NULL};
    kont__cycle_classes[KONT__COMPLETION_HANDLER] = &type;
    kont__destroy_methods[KONT__COMPLETION_HANDLER] = completion_handler_destroy;
    kont__job_completed_methods[KONT__COMPLETION_HANDLER] = completion_handler_run;
}
