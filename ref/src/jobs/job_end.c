/* How a job ends: cancellation down the tree, failure up, completion after the children. As a
 * recursion, with the label of each part on the right:
 *
 *   cancel(job, cause):
 *       note the cause, and return unless it is the first
 *       for each node: a child ? cancel(child, a cancellation) : tell it      NOTIFY_CANCELLING
 *       report what they threw
 *       tell_parent(job, cause)                                               CANCEL_PARENT
 *       if the job has no work of its own to wait for: finish(job)
 *
 *   complete(job, result):
 *       keep the value, or cancel(job, the exception)
 *       finish(job)
 *
 *   finish(job):
 *       if a child is left: have it call finish(job), and return              AWAIT_CHILDREN
 *       choose the final cause, and tell_parent(job, it)
 *       report a failure that nobody took; leave the parent                   BECOME_COMPLETE
 *       for each node: tell it; in its turn, finish(parent) if that waits     NOTIFY_COMPLETION
 *       report what they threw
 *       resume the caller of a scope                                          AFTER_COMPLETION
 *
 *   tell_parent(job, cause):
 *       if the job is no scope, and the cause is one that ends the parent: cancel(parent, cause)
 *
 * A tree may be deeper than the stack, so this is written as a suspend function is. A step is one
 * job's activation, and each label has a function below, in this order. Where it would call into
 * another job it fills in `callee` and returns; job_stack.c then makes the call.
 */
#include "job_end.h"
#include "../objects/cycles.h"

/* Under the lock. */
static kont__step step_begin(kont_job *job, kont__label first, bool completes) {
    return (kont__step){
        .job = kont_retain(job),
        .label = first,
        .completes = completes,
        .context = kont_retain(job->node.object.context),
        .cause = kont_retain(job->cause),
    };
}

/* Under the lock: notes an exception, and returns whether that began the job's cancellation. */
static bool add_exception(kont_job *job, kont_exception *exception) {
    if (!job->cause) {
        job->cause = kont_retain(exception);
        job->next_to_cancel = job->first;
        kont__job_set_active(job, false);
        return true;
    }
    /* A plain cancellation can neither become the final cause nor be suppressed by it. */
    if (exception != job->cause && exception->kind != KONT_CANCELLATION_EXCEPTION) {
        job->lost_exception |= !kont__exception_list_push(&job->others, exception);
    }
    return false;
}

/* Decides under the job's lock what a cancellation does, and leaves the doing to `*work`.
 * [JOB-4] [JOB-8] */
static void begin_cancel(kont_job *job, kont_exception *cause, kont__step *work) {
    kont_continuation *never_started = NULL;
    kont__lock(&job->lock);
    if (job->phase < KONT__SEALED && add_exception(job, cause)) {
        if (job->phase == KONT__NEW) {
            never_started = job->lazy_frame;
        }
        bool completes = never_started || (job->type->bodiless && job->phase == KONT__ACTIVE);
        if (completes) {
            job->phase = KONT__COMPLETING;
        }
        *work = step_begin(job, KONT__NOTIFY_CANCELLING, completes);
    }
    kont__unlock(&job->lock);
    kont_release(never_started);
}

static bool is_cancelled_by_child(kont_job *parent, kont_exception *cause) {
    return parent->type->cancelled_by_child ? parent->type->cancelled_by_child(parent, cause)
                                            : !kont_exception_is_cancellation(cause);
}

/* Passes a failure up, and returns whether it needs no more handling. [JOB-18] [JOB-19] [JOB-24] */
static bool tell_parent(kont__step *self, kont__step *callee) {
    kont_job *job = self->job;
    if (job->type->scoped) {
        return true;
    }
    kont__lock(&job->lock);
    kont_job *parent = kont_retain(job->node.job);
    kont__unlock(&job->lock);
    bool handled = kont_exception_is_cancellation(self->cause);
    if (parent && is_cancelled_by_child(parent, self->cause)) {
        begin_cancel(parent, self->cause, callee);
        handled |= parent->handles_failure;
    }
    kont_release(parent);
    return handled;
}

/* After the last handler of a round, reports those that threw. [JOB-30] [JOB-31] [JOB-53] */
static kont_exception *end_notifying(kont__step *self, kont__label next) {
    kont_exception *failure = self->handler_failure;
    self->handler_failure = NULL;
    self->label = next;
    if (!failure || self->job->type->bodiless) {
        return failure;
    }
    kont__handle_exception(self->context, failure);
    return NULL;
}

static bool hears_of_cancelling(const kont__node *node) {
    return kont__type_of(node) == KONT__JOB || kont__job_cancelling_methods[kont__type_of(node)];
}

/* [JOB-14] [JOB-15] */
static kont_exception *notify_cancelling(kont__step *self, kont__step *callee) {
    kont_job *job = self->job;
    kont__lock(&job->lock);
    kont__node *node = job->next_to_cancel;
    while (node && !hears_of_cancelling(node)) {
        node = node->next;
    }
    job->next_to_cancel = node ? node->next : NULL;
    kont_retain(node);
    kont__unlock(&job->lock);
    if (!node) {
        return end_notifying(self, KONT__CANCEL_PARENT);
    }
    kont_exception *thrown = NULL;
    if (kont__type_of(node) == KONT__JOB) {
        kont_exception *cause = kont__child_cancellation(job, "Cancelling", self->cause);
        begin_cancel((kont_job *)node, cause, callee);
        kont_release(cause);
    } else {
        thrown = kont__job_cancelling_methods[kont__type_of(node)](node, self->cause);
    }
    kont_release(node);
    return thrown;
}

/* The first failure wins over any cancellation, and a later timeout over a first one.
 * [TIMEOUT-10] [JOB-20] [JOB-21] [JOB-22] */
static kont_exception *final_cause(kont_exception *first, const kont__exception_list *others) {
    if (!kont_exception_is_cancellation(first)) {
        return first;
    }
    for (size_t i = 0; i < others->count; i++) {
        if (!kont_exception_is_cancellation(others->items[i])) {
            return others->items[i];
        }
    }
    return first->kind == KONT_TIMEOUT_CANCELLATION_EXCEPTION ? others->items[0] : first;
}

/* The final cause of a sealed job, which suppresses the other failures. */
static kont_exception *gather_exceptions(kont_job *job) {
    kont_exception *cause = job->cause;
    if (job->others) {
        cause = final_cause(cause, job->others);
        job->lost_exception |= !kont__exception_suppress_failures(cause, job->others);
    }
    cause = kont_retain(KONT__OOM(job->lost_exception) ? kont_out_of_memory() : cause);
    kont_release(job->others);
    return cause;
}

/* [JOB-10] [JOB-23] */
static void await_children(kont__step *self, kont__step *callee) {
    kont_job *job = self->job;
    kont__lock(&job->lock);
    kont_job *child = (kont_job *)job->first_child;
    if (child) {
        kont__lock(&child->lock);
        child->parent_waits = true;
        kont__unlock(&child->lock);
    } else {
        job->phase = KONT__SEALED;
    }
    kont__unlock(&job->lock);

    self->label = child ? KONT__DONE : KONT__BECOME_COMPLETE;
    if (child || !job->cause) {
        return;
    }
    kont_release(self->cause);
    self->cause = gather_exceptions(job);
    self->failure_handled = tell_parent(self, callee);
}

/* [JOB-39] [JOB-40] [JOB-42] */
static void become_complete(kont__step *self) {
    kont_job *job = self->job;
    if (self->cause && !self->failure_handled && job->type->reports_failure) {
        kont__handle_exception(self->context, kont_retain(self->cause));
    }
    if (job->type->before_completion) {
        job->type->before_completion(job, self->cause, self->failure_handled);
    }
    /* Under both locks, so that a parent has either a child to wait for or none. [RACE-8, RACE-9]
     */
    kont_job *parent = job->node.job;
    if (parent) {
        kont__lock(&parent->lock);
        kont__job_unlink(parent, &job->node);
    }
    kont__lock(&job->lock);
    kont_exception *first_cause = job->cause;
    job->cause = kont_retain(self->cause);
    job->phase = KONT__COMPLETE;
    job->node.job = NULL;
    job->node.object.context = NULL;
    kont__job_set_active(job, false);
    kont__unlock(&job->lock);
    if (parent) {
        kont__unlock(&parent->lock);
        kont_release(job); /* the parent's reference */
    }
    kont_release(self->context); /* the job's reference; the step has its own */
    kont_release(first_cause);
    if (job->parent_waits) {
        self->waiting_parent = parent;
    } else {
        kont_release(parent);
    }
    self->label = KONT__NOTIFY_COMPLETION;
}

/* [JOB-26] [JOB-29] */
static kont_exception *notify_completion(kont__step *self, kont__step *callee) {
    kont_job *job = self->job;
    kont__lock(&job->lock);
    kont__node *node = job->first;
    /* A waiting parent takes its turn among the handlers by when it began to wait. */
    bool is_its_turn = !node || (kont__type_of(node) != KONT__JOB && node->object.follows_parent);
    kont_job *parent = is_its_turn ? self->waiting_parent : NULL;
    if (node && !parent) {
        kont__job_unlink(job, node);
    }
    kont__unlock(&job->lock);

    if (parent) {
        kont__lock(&parent->lock);
        *callee = step_begin(parent, KONT__AWAIT_CHILDREN, true);
        kont__unlock(&parent->lock);
        callee->resumed = true;
        self->waiting_parent = NULL;
        kont_release(parent);
        return NULL;
    }
    if (!node) {
        return end_notifying(self, KONT__AFTER_COMPLETION);
    }
    kont_exception *thrown = kont__job_completed_methods[kont__type_of(node)](node, self->cause);
    kont_release(node);
    return thrown;
}

/* Does the next piece of a step's work. */
static kont_exception *advance(kont__step *self, kont__step *callee) {
    switch (self->label) {
    case KONT__NOTIFY_CANCELLING:
        return notify_cancelling(self, callee);
    case KONT__CANCEL_PARENT:
        tell_parent(self, callee);
        self->label = self->completes ? KONT__AWAIT_CHILDREN : KONT__DONE;
        return NULL;
    case KONT__AWAIT_CHILDREN:
        await_children(self, callee);
        if (callee->job || self->label == KONT__DONE) {
            return NULL;
        }
        /* fall through */
    case KONT__BECOME_COMPLETE:
        become_complete(self);
        /* fall through */
    default:
        return notify_completion(self, callee);
    }
}

kont_exception *kont__job_cancel(kont_job *job, kont_exception *cause) {
    kont__step work = {0};
    begin_cancel(job, cause, &work);
    kont_release(cause);
    return work.job ? kont__drive(&work, advance) : NULL;
}

/* [JOB-2] [JOB-3] [JOB-5] [JOB-6] [JOB-52] [RACE-11] */
kont_exception *kont__job_complete(kont_job *job, kont_result result, kont__progress *progress) {
    kont_exception *failure = kont_result_exception(result);
    bool has_reader = job->type->is_deferred || job->type->scoped;
    kont_value value = has_reader && !failure ? kont_result_value(result) : kont_unit();
    kont__step work = {0};
    kont__lock(&job->lock);
    if (job->phase == KONT__ACTIVE) {
        job->phase = KONT__COMPLETING;
        job->value = kont_value_retain(value);
        bool cancels = failure && add_exception(job, failure);
        work = step_begin(job, cancels ? KONT__NOTIFY_CANCELLING : KONT__AWAIT_CHILDREN, true);
    }
    kont__unlock(&job->lock);
    kont_result_release(result);
    if (!work.job) {
        *progress = KONT__REFUSED;
        return NULL;
    }
    if (kont__may_lead_back(value) && job->type->is_deferred) {
        kont__job_note_value(job);
    }
    kont_exception *thrown = kont__drive(&work, advance);
    *progress = work.label == KONT__AFTER_COMPLETION ? KONT__FINISHED_HERE : KONT__WAITING;
    return thrown;
}
