/* A job's state, its place in the tree, and the list of what waits on it. */
#include "job.h"
#include "coroutine.h"

#include <stdio.h>

static const kont__job_class plain_job = {"JobImpl", .bodiless = true, .relays_failure = true};
static const kont__job_class supervisor_job = {"SupervisorJobImpl", .bodiless = true,
                                               .relays_failure = true, .supervises = true};
static const kont__job_class completable_deferred = {"CompletableDeferredImpl", .bodiless = true};

static kont_job non_cancellable = {
    .node.object.type = KONT__JOB, .type = &plain_job, .phase = KONT__ACTIVE};

/* Never cancelled, so nothing under it is. [JOB-45] [JOB-47] [JOB-55] */
kont_job *kont_non_cancellable(void) {
    return &non_cancellable;
}

kont_job *kont__job_new(const kont__job_class *type) {
    kont_job *self = kont__new(KONT__JOB, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    self->phase = KONT__ACTIVE;
    self->handles_failure = !type->relays_failure;
    return self;
}

void kont__job_destroy(void *object) {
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
    return bodiless_new(&plain_job, parent, job);
}

/* [JOB-25] */
kont_exception *kont_supervisor_job_new(kont_job *parent, kont_job **job) {
    return bodiless_new(&supervisor_job, parent, job);
}

/* [JOB-35] */
kont_exception *kont_completable_deferred_new(kont_job *parent, kont_job **job) {
    return bodiless_new(&completable_deferred, parent, job);
}

/* A job owns each child, waiter and handler in its list. [LIFETIME-12] */
void kont__job_link(kont_job *job, kont__node *node) {
    kont_retain(node);
    node->object.state = job->parent_waits;
    if (job->first) {
        node->previous = job->first->previous;
        node->previous->next = node;
    } else {
        job->first = node;
    }
    job->first->previous = node;
    if (!job->first_child && kont__type_of(node) == KONT__JOB) {
        job->first_child = node;
    }
}

void kont__job_unlink(kont_job *job, kont__node *node) {
    if (job->next_to_cancel == node) {
        job->next_to_cancel = node->next;
    }
    if (job->first_child == node) {
        do {
            job->first_child = job->first_child->next;
        } while (job->first_child && kont__type_of(job->first_child) != KONT__JOB);
    }
    (node->next ? node->next : job->first)->previous = node->previous;
    *(node == job->first ? &job->first : &node->previous->next) = node->next;
    node->previous = NULL;
}

/* [LIFETIME-13] */
kont__node *kont__job_remove(kont__node *node) {
    kont_job *job = node->job;
    kont__acquire(&job->lock);
    bool removable = job->phase != KONT__COMPLETE && node->previous;
    if (removable) {
        kont__job_unlink(job, node);
    }
    kont__unlock(&job->lock);
    return removable ? node : NULL;
}

/* [JOB-13] */
kont_exception *kont__job_start_parent(kont_job *parent) {
    bool started;
    return parent ? kont_job_start(parent, &started) : NULL;
}

/* [JOB-11] [JOB-12] [JOB-41] [JOB-46] [RACE-10] */
void kont__job_attach(kont_job *job, kont_job *parent) {
    if (!parent || parent == &non_cancellable) {
        return;
    }
    job->handles_failure |= parent->handles_failure;
    kont__acquire(&parent->lock);
    kont__phase phase = parent->phase;
    kont_exception *cause = kont_retain(parent->cause);
    if (phase < KONT__SEALED) {
        job->node.job = kont_retain(parent);
        kont__job_link(parent, &job->node);
    }
    kont__unlock(&parent->lock);
    if (cause || phase >= KONT__SEALED) {
        const char *state = !cause                    ? "Completed"
                            : phase == KONT__COMPLETE ? "Cancelled"
                                                      : "Cancelling";
        kont__uncaught(kont__job_cancel(job, kont__child_cancellation(state, cause)));
    }
    kont_release(cause);
}

/* [JOB-7] [RACE-15] */
kont_exception *kont_job_start(kont_job *job, bool *started) {
    kont__acquire(&job->lock);
    *started = job->phase == KONT__NEW;
    if (*started) {
        job->phase = KONT__ACTIVE;
    }
    kont__unlock(&job->lock);
    return *started ? kont__coroutine_start_frame(job, job->peer) : NULL;
}

/* The state at one moment. */
typedef struct snapshot {
    kont__phase phase;
    bool has_cause;
} snapshot;

/* [JOB-1, JOB-50, RACE-13] */
static snapshot look_at(kont_job *job) {
    kont__acquire(&job->lock);
    snapshot now = {job->phase, job->cause != NULL};
    kont__unlock(&job->lock);
    return now;
}

bool kont_job_is_active(kont_job *job) {
    snapshot now = look_at(job);
    return !now.has_cause && now.phase != KONT__NEW && now.phase != KONT__COMPLETE;
}

bool kont_job_is_completed(kont_job *job) {
    return look_at(job).phase == KONT__COMPLETE;
}

bool kont_job_is_cancelled(kont_job *job) {
    return look_at(job).has_cause;
}

kont_exception *kont__job_cause(kont_job *job) {
    kont__acquire(&job->lock);
    kont_exception *cause = kont_retain(job->cause);
    kont__unlock(&job->lock);
    return cause;
}

kont_result kont__job_take_result(kont_job *job) {
    if (job->cause) {
        return kont_failure(kont_retain(job->cause));
    }
    kont_value value = job->value; /* It may well be the job itself, or its context. */
    job->value = kont_null();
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

kont_exception *kont__child_cancellation(const char *state, kont_exception *cause) {
    return as_cancellation("Parent job is", state, cause);
}

static kont_exception *was_cancelled(kont_job *job, kont_exception *cause) {
    return as_cancellation(job->type->bodiless ? "Job" : job->type->name, "was cancelled", cause);
}

kont_exception *kont__job_cancellation(kont_job *job) {
    kont__acquire(&job->lock);
    kont__phase phase = job->phase;
    kont_exception *cause = kont_retain(job->cause);
    kont__unlock(&job->lock);

    kont_exception *cancellation = NULL;
    if (phase == KONT__NEW) {
        cancellation = kont__illegal_state("Job is still new or active");
    } else if (phase == KONT__COMPLETE) {
        cancellation = cause ? was_cancelled(job, cause)
                             : as_cancellation(job->type->name, "has completed normally", NULL);
    } else if (cause) {
        cancellation = as_cancellation(job->type->name, "is cancelling", cause);
    }
    kont_release(cause);
    return cancellation;
}

/* [JOB-48] [JOB-49] [JOB-56] */
kont_exception *kont_ensure_active(kont_context *context) {
    kont_job *job = kont_context_job(context);
    return job ? kont__job_cancellation(job) : NULL;
}

kont_exception *kont_job_cancel(kont_job *job, kont_exception *cause) {
    return job == &non_cancellable ? NULL : kont__job_cancel(job, was_cancelled(job, cause));
}

kont_exception *kont_job_complete(kont_job *job, kont_result result, bool *accepted) {
    kont__progress progress;
    kont_exception *thrown = kont__job_complete(job, result, &progress);
    *accepted = progress != KONT__REFUSED;
    return thrown;
}
