/* How a job ends: cancellation down the tree, failure up, completion after the children.
 *
 * Written as a recursion, with the label of each line:
 *
 *   cancel(job, cause):
 *       note the cause, and return unless it is the first
 *       cancel each child and continuation                      NOTIFY_CANCELLING
 *       if the cause is a failure, cancel(parent, cause)        CANCEL_PARENT
 *       if the job has no work of its own left, finish(job)
 *
 *   finish(job):
 *       if a child is left, wait for it and return              AWAIT_CHILDREN
 *       fix the final cause; if a failure, cancel(parent, it)
 *       report a failure that nobody took; leave the parent     BECOME_COMPLETE
 *       run the handlers, and finish(parent) if it waited       NOTIFY_COMPLETION
 *       resume the caller of a scope                            AFTER_COMPLETION
 *
 * But a tree may be deeper than the stack, so the recursion is a state machine, as a suspend
 * function is: a `step` is one job's activation, and where it would call into another job it fills
 * in a `callee` and returns to `drive`.
 */
#include "cancellable.h"

typedef enum label {
    NOTIFY_CANCELLING, /* cancel the children and the continuations, one at a time */
    CANCEL_PARENT,
    AWAIT_CHILDREN, /* stop here until the first child completes; with none, seal the outcome */
    BECOME_COMPLETE,
    NOTIFY_COMPLETION, /* run the handlers, one at a time */
    AFTER_COMPLETION,
    DONE
} label;

typedef struct step {
    kont_job *job; /* NULL if there is nothing to do */
    label label;
    bool completes;       /* it goes on from CANCEL_PARENT; only one step of a job ever does */
    bool resumed;         /* a child's completion began it, not the job's own */
    bool failure_handled; /* by the parent */
    kont_context *context;
    kont_exception *cause;
    kont_exception *handler_failure;
    kont_job *waiting_parent;
} step;

/* Under the lock. */
static step step_begin(kont_job *job, label first, bool completes) {
    return (step){
        .job = kont_retain(job),
        .label = first,
        .completes = completes,
        .context = kont_retain(job->node.object.context),
        .cause = kont_retain(job->cause),
    };
}

static void step_end(step *self) {
    kont_release(self->cause);
    kont_release(self->context);
    kont_release(self->job);
}

/* Under the lock: notes an exception, and returns whether that began the job's cancellation. */
static bool add_exception(kont_job *job, kont_exception *exception) {
    if (!job->cause) {
        job->cause = kont_retain(exception);
        job->next_to_cancel = job->first;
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
static void begin_cancel(kont_job *job, kont_exception *cause, step *work) {
    kont_continuation *never_started = NULL;
    kont__acquire(&job->lock);
    if (job->phase < KONT__SEALED && add_exception(job, cause)) {
        if (job->phase == KONT__NEW) {
            never_started = job->peer;
        }
        bool completes = never_started || (job->type->bodiless && job->phase == KONT__ACTIVE);
        if (completes) {
            job->phase = KONT__COMPLETING;
        }
        *work = step_begin(job, NOTIFY_CANCELLING, completes);
    }
    kont__unlock(&job->lock);
    kont_release(never_started);
}

/* Passes a failure up, and returns whether it needs no more handling. [JOB-18] [JOB-19] [JOB-24] */
static bool cancel_parent(step *self, step *callee) {
    kont_job *job = self->job;
    if (job->type->scoped || kont_exception_is_cancellation(self->cause)) {
        return true;
    }
    kont__acquire(&job->lock);
    kont_job *parent = kont_retain(job->node.job);
    kont__unlock(&job->lock);
    bool handled = false;
    if (parent && !parent->type->supervises) {
        begin_cancel(parent, self->cause, callee);
        handled = parent->handles_failure;
    }
    kont_release(parent);
    return handled;
}

/* After the last handler of a round, reports those that threw. [JOB-30] [JOB-31] [JOB-53] */
static kont_exception *end_notifying(step *self, label next) {
    kont_exception *failure = self->handler_failure;
    self->handler_failure = NULL;
    self->label = next;
    if (!failure || self->job->type->bodiless) {
        return failure;
    }
    kont__handle_exception(self->context, failure);
    return NULL;
}

/* [JOB-14] [JOB-15] */
static kont_exception *notify_cancelling(step *self, step *callee) {
    kont_job *job = self->job;
    kont__acquire(&job->lock);
    kont__node *node = job->next_to_cancel;
    while (node && kont__type_of(node) == KONT__COMPLETION_HANDLER) {
        node = node->next;
    }
    job->next_to_cancel = node ? node->next : NULL;
    kont_retain(node);
    kont__unlock(&job->lock);
    if (!node) {
        return end_notifying(self, CANCEL_PARENT);
    }
    kont_exception *thrown = NULL;
    if (kont__type_of(node) == KONT__JOB) {
        kont_exception *cause = kont__child_cancellation("Cancelling", self->cause);
        begin_cancel((kont_job *)node, cause, callee);
        kont_release(cause);
    } else {
        thrown = kont__cancellable_job_ended(node);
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
    for (const kont__exception_list *cell = others; cell; cell = cell->rest) {
        if (!kont_exception_is_cancellation(cell->exception)) {
            return cell->exception;
        }
    }
    return others && first->kind == KONT_TIMEOUT_CANCELLATION_EXCEPTION ? others->exception : first;
}

/* [JOB-10] [JOB-23] */
static void await_children(step *self, step *callee) {
    kont_job *job = self->job;
    kont__acquire(&job->lock);
    kont_job *child = (kont_job *)job->first_child;
    if (child) {
        kont__acquire(&child->lock);
        child->parent_waits = true;
        kont__unlock(&child->lock);
    } else {
        job->phase = KONT__SEALED;
    }
    kont__unlock(&job->lock);

    self->label = child ? DONE : BECOME_COMPLETE;
    if (child || !job->cause) {
        return;
    }
    kont__exception_list *others = kont__exception_list_reverse(job->others);
    kont_release(self->cause);
    self->cause = KONT__OOM(job->lost_exception) ? kont_out_of_memory()
                                                 : kont_retain(final_cause(job->cause, others));
    kont__exception_suppress_failures(self->cause, others);
    self->failure_handled = cancel_parent(self, callee);
}

/* [JOB-39] [JOB-40] [JOB-42] */
static void become_complete(step *self) {
    kont_job *job = self->job;
    if (self->cause && !self->failure_handled && job->type->reports_failure) {
        kont__handle_exception(self->context, kont_retain(self->cause));
    }
    /* Under both locks, so that a parent has either a child to wait for or none. [RACE-8, RACE-9]
     */
    kont_job *parent = job->node.job;
    if (parent) {
        kont__acquire(&parent->lock);
        kont__job_unlink(parent, &job->node);
    }
    kont__acquire(&job->lock);
    kont_exception *first_cause = job->cause;
    job->cause = kont_retain(self->cause);
    job->phase = KONT__COMPLETE;
    job->node.job = NULL;
    job->node.object.context = NULL;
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
    self->label = NOTIFY_COMPLETION;
}

/* [JOB-26] [JOB-29] */
static kont_exception *notify_completion(step *self, step *callee) {
    kont_job *job = self->job;
    kont__acquire(&job->lock);
    kont__node *node = job->first;
    /* A waiting parent takes its turn among the handlers by when it began to wait. */
    kont_job *parent = !node || node->object.state ? self->waiting_parent : NULL;
    if (node && !parent) {
        kont__job_unlink(job, node);
    }
    kont__unlock(&job->lock);

    if (parent) {
        kont__acquire(&parent->lock);
        *callee = step_begin(parent, AWAIT_CHILDREN, true);
        kont__unlock(&parent->lock);
        callee->resumed = true;
        self->waiting_parent = NULL;
        kont_release(parent);
        return NULL;
    }
    if (!node) {
        return end_notifying(self, AFTER_COMPLETION);
    }
    kont_exception *thrown = kont__type_of(node) == KONT__COMPLETION_HANDLER
                                 ? kont__completion_handler_run(node, self->cause)
                                 : kont__cancellable_job_ended(node);
    kont_release(node);
    return thrown;
}

/* Does the next piece of a step's work. */
static kont_exception *advance(step *self, step *callee) {
    switch (self->label) {
    case NOTIFY_CANCELLING:
        return notify_cancelling(self, callee);
    case CANCEL_PARENT:
        cancel_parent(self, callee);
        self->label = self->completes ? AWAIT_CHILDREN : DONE;
        return NULL;
    case AWAIT_CHILDREN:
        await_children(self, callee);
        return NULL;
    case BECOME_COMPLETE:
        become_complete(self);
        return NULL;
    default:
        return notify_completion(self, callee);
    }
}

/* A step that is notifying catches what a node throws, and goes on. Returns whether it did. */
static bool catch_exception(step *self, kont_exception *thrown) {
    if (self->label != NOTIFY_CANCELLING && self->label != NOTIFY_COMPLETION) {
        return false;
    }
    if (self->handler_failure) {
        kont_exception_add_suppressed(self->handler_failure, thrown);
    } else {
        self->handler_failure = kont_exception_new(KONT_COMPLETION_HANDLER_EXCEPTION,
                                                   "Exception in completion handler", thrown);
    }
    kont_release(thrown);
    return true;
}

typedef struct activation {
    kont__object object;
    struct activation *caller;
    step step;
} activation;

/* Runs a step and all that it calls. Its label then says how far it got. */
static kont_exception *drive(step *root) {
    activation *top = NULL;
    kont_exception *thrown = NULL;
    while (true) {
        step *self = top ? &top->step : root;
        if (thrown && catch_exception(self, thrown)) {
            thrown = NULL;
        }
        if (thrown || self->label >= AFTER_COMPLETION) {
            kont_job *job = self->job;
            if (self->label == AFTER_COMPLETION && self->resumed && job->type->after_completion) {
                thrown = job->type->after_completion(job);
            }
            step_end(self);
            if (!top) {
                return thrown;
            }
            activation *finished = top;
            top = top->caller;
            kont__free(&finished->object);
            continue;
        }
        step callee;
        callee.job = NULL;
        thrown = advance(self, &callee);
        if (callee.job) {
            activation *pushed = kont__new(KONT__RECORD, sizeof *pushed);
            if (KONT__OOM(!pushed)) {
                thrown = drive(&callee); /* A job must end, so use the stack after all. */
                continue;
            }
            pushed->caller = top;
            pushed->step = callee;
            top = pushed;
        }
    }
}

kont_exception *kont__job_cancel(kont_job *job, kont_exception *cause) {
    step work = {0};
    begin_cancel(job, cause, &work);
    kont_release(cause);
    return work.job ? drive(&work) : NULL;
}

/* [JOB-2] [JOB-3] [JOB-5] [JOB-6] [JOB-52] [RACE-11] */
kont_exception *kont__job_complete(kont_job *job, kont_result result, kont__progress *progress) {
    kont_exception *failure = kont_result_exception(result);
    step work = {0};
    kont__acquire(&job->lock);
    if (job->phase == KONT__ACTIVE) {
        job->phase = KONT__COMPLETING;
        job->value = failure ? kont_null() : kont_value_retain(kont_result_value(result));
        bool cancels = failure && add_exception(job, failure);
        work = step_begin(job, cancels ? NOTIFY_CANCELLING : AWAIT_CHILDREN, true);
    }
    kont__unlock(&job->lock);
    kont_result_release(result);
    if (!work.job) {
        *progress = KONT__REFUSED;
        return NULL;
    }
    kont_exception *thrown = drive(&work);
    *progress = work.label == AFTER_COMPLETION ? KONT__FINISHED_HERE : KONT__WAITING;
    return thrown;
}
