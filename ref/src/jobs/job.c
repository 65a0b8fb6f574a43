/* Making, attaching and starting a job, and the jobs that have no coroutine. */
#include "job.h"

bool kont__supervise(kont_job *job, kont_exception *cause) {
    (void)job;
    (void)cause;
    return false;
}

static const kont__job_class plain_job = {"JobImpl", .bodiless = true, .relays_failure = true};
static const kont__job_class supervisor_job = {"SupervisorJobImpl", .bodiless = true,
                                               .relays_failure = true,
                                               .cancelled_by_child = kont__supervise};
static const kont__job_class completable_deferred = {"CompletableDeferredImpl", .bodiless = true,
                                                     .is_deferred = true};

kont_job kont__non_cancellable = {
    .node.object.type = KONT__JOB, .type = &plain_job, .phase = KONT__ACTIVE, .is_active = true};

/* Never cancelled, so nothing under it is. [JOB-45] [JOB-47] [JOB-55] */
kont_job *kont_non_cancellable(void) {
    return &kont__non_cancellable;
}

kont_job *kont__job_new(const kont__job_class *type) {
    kont_job *self =
        type->size ? kont__new(KONT__JOB, type->size) : kont__new(KONT__JOB, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    self->phase = KONT__ACTIVE;
    kont__job_set_active(self, true);
    self->handles_failure = !type->relays_failure;
    return self;
}

static void job_destroy(void *object) {
    kont_job *self = object;
    kont_value_release(self->value);
    kont_release(self->cause);
}

static kont_exception *bodiless_new(const kont__job_class *type, kont_job *parent, kont_job **job) {
    kont_exception *thrown = kont__job_start_parent(parent);
    *job = thrown ? NULL : kont__job_new(type);
    if (*job) {
        kont__job_attach(*job, parent);
    }
    return KONT__OOM(!*job && !thrown) ? kont_out_of_memory() : thrown;
}

kont_exception *kont_job_new(kont_job *parent, kont_job **job) {
    KONT__CHECK(!parent || kont__type_of(parent) == KONT__JOB, "`parent` is not a job");
    KONT__CHECK_GIVEN(job);
    return bodiless_new(&plain_job, parent, job);
}

/* [JOB-25] */
kont_exception *kont_supervisor_job_new(kont_job *parent, kont_job **job) {
    KONT__CHECK(!parent || kont__type_of(parent) == KONT__JOB, "`parent` is not a job");
    KONT__CHECK_GIVEN(job);
    return bodiless_new(&supervisor_job, parent, job);
}

/* [JOB-35] */
kont_exception *kont_completable_deferred_new(kont_job *parent, kont_job **job) {
    KONT__CHECK(!parent || kont__type_of(parent) == KONT__JOB, "`parent` is not a job");
    KONT__CHECK_GIVEN(job);
    return bodiless_new(&completable_deferred, parent, job);
}

/* [JOB-13] */
kont_exception *kont__job_start_parent(kont_job *parent) {
    bool started;
    return parent && !parent->is_active ? kont_job_start(parent, &started) : NULL;
}

/* [JOB-11] [JOB-12] [JOB-41] [JOB-46] [JOB-59] [RACE-10, RACE-16] */
void kont__job_attach(kont_job *job, kont_job *parent) {
    if (!parent || parent == &kont__non_cancellable) {
        return;
    }
    job->handles_failure |= parent->handles_failure;
    kont__lock(&parent->lock);
    kont__phase phase = parent->phase;
    kont_exception *cause = kont_retain(parent->cause);
    if (phase < KONT__SEALED) {
        job->node.job = kont_retain(parent);
        kont__job_link(parent, kont_retain(job));
    }
    kont__unlock(&parent->lock);
    if (cause || phase >= KONT__SEALED) {
        const char *state = !cause                    ? "Completed"
                            : phase == KONT__COMPLETE ? "Cancelled"
                                                      : "Cancelling";
        kont__uncaught(kont__job_cancel(job, kont__child_cancellation(parent, state, cause)));
    }
    kont_release(cause);
}

/* [JOB-7] [RACE-15] [RACE-32] */
kont_exception *kont_job_start(kont_job *job, bool *started) {
    KONT__CHECK_JOB(job);
    KONT__CHECK_GIVEN(started);
    kont__lock(&job->lock);
    *started = job->phase == KONT__NEW;
    if (*started) {
        job->phase = KONT__ACTIVE;
        kont__job_set_active(job, true);
    }
    kont__unlock(&job->lock);
    return *started ? job->type->on_start(job) : NULL;
}

kont_exception *kont_job_cancel(kont_job *job, kont_exception *cause) {
    KONT__CHECK_JOB(job);
    KONT__CHECK(!cause || kont__type_of(cause) == KONT__EXCEPTION, "`cause` is not an exception");
    if (job->type->cancel) {
        return job->type->cancel(job, cause);
    }
    return job == &kont__non_cancellable ? NULL
                                         : kont__job_cancel(job, kont__was_cancelled(job, cause));
}

kont_exception *kont_job_complete(kont_job *job, kont_result result, bool *accepted) {
    KONT__CHECK_JOB(job);
    KONT__CHECK(job->type->bodiless && job != &kont__non_cancellable, "`job` is not completable");
    KONT__CHECK_GIVEN(accepted);
    kont__progress progress;
    kont_exception *thrown = kont__job_complete(job, result, &progress);
    *accepted = progress != KONT__REFUSED;
    return thrown;
}

KONT__AT_LOAD static void define_job(void) {
    kont__destroy_methods[KONT__JOB] = job_destroy;
}
