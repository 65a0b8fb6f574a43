/* Kotlin's JobSupport: a job's state, and what waits on it. */
#ifndef KONT__JOB_H
#define KONT__JOB_H

#include "../objects/exception.h"
#include "../platform/lock.h"
#include "../stdlib/context.h"

/* What waits on a job: a child, a cancellable continuation or a completion handler. The job owns
 * it while it is in the job's list, and the job's lock guards its links and its `follows_parent`,
 * which says whether it came after the job's parent began to wait for the job. */
typedef struct kont__node {
    kont__object object;
    struct kont__node *next;     /* NULL in the last */
    struct kont__node *previous; /* the last in the first; NULL outside a list */
    kont_job *job;
} kont__node;

/* How a node that is no job hears that its job has begun to cancel, and that it is complete. The
 * first may be NULL. No lock is held, and `cause` is borrowed. By the second call the node is out
 * of the list. What either throws counts as a handler's exception. */
extern kont_exception *(*kont__job_cancelling_methods[KONT__TYPES])(kont__node *node,
                                                                    kont_exception *cause);
extern kont_exception *(*kont__job_completed_methods[KONT__TYPES])(kont__node *node,
                                                                   kont_exception *cause);

/* What tells the kinds of job apart. */
typedef struct kont__job_class {
    const char *name;    /* Kotlin's, for messages */
    bool bodiless;       /* no coroutine: cancelling it also completes it */
    bool relays_failure; /* a child's failure counts as handled only if its own parent handles it */
    bool scoped;         /* its failure is thrown to its caller, not passed to its parent */
    bool reports_failure;  /* a failure that no parent takes goes to the exception handler */
    bool returns_in_place; /* if its body is the last to end, the caller goes on without dispatch */
    bool changes_context;  /* and its caller's thread context has to follow */
    bool is_deferred; /* it keeps its value for any number of readers; a scope has one, others none
                       */
    bool blocks;      /* its caller is a thread, and no coroutine */
    size_t size;      /* of a struct that begins with the kont_job, or 0 if there is no more */

    /* The hooks. Each may be NULL, and runs with no lock held. */

    /* onStart: a new job has become active. */
    kont_exception *(*on_start)(kont_job *job);
    /* childCancelled: whether a child that ends in `cause` cancels this job. Without the hook a
     * failure does, and a cancellation does not. It may be asked twice. */
    bool (*cancelled_by_child)(kont_job *job, kont_exception *cause);
    /* onCompletionInternal: the outcome is fixed, and nobody has seen it yet. `cause` may be NULL.
     * Runs once. `handled` says that a failure needs no report. */
    void (*before_completion)(kont_job *job, kont_exception *cause, bool handled);
    /* cancelInternal: stands in for Job.cancel, but not for a parent's cancellation. */
    kont_exception *(*cancel)(kont_job *job, kont_exception *cause);
    /* afterCompletion: the handlers have run. */
    kont_exception *(*after_completion)(kont_job *job);
} kont__job_class;

/* A job only ever moves down this list. It is cancelling, in any phase, once it has a cause. */
typedef enum kont__phase {
    KONT__NEW,
    KONT__ACTIVE,
    KONT__COMPLETING, /* its own work is over; it waits for its children */
    KONT__SEALED,     /* they are over too, and its outcome is fixed */
    KONT__COMPLETE
} kont__phase;

struct kont_job {
    /* Its context is its coroutine's, and `node.job` its parent. It owns both until it is complete,
     * and both own it. */
    kont__node node;
    const kont__job_class *type;
    union {
        kont_continuation *lazy_frame; /* of a new job, which owns it */
        kont_continuation *caller;     /* of a scope, which owns it once it has suspended */
        struct kont__event_loop *loop; /* of runBlocking */
    };
    union {
        atomic_bool arrived; /* the first of a dispatched scope's end and its caller's suspension */
        atomic_bool is_over; /* tells runBlocking to return */
    };

    atomic_bool is_active; /* follows from `phase` and `cause`, and can be read without the lock */
    bool shows_value;      /* to cycles.c, whose lock guards this */

    kont__spin_lock lock; /* guards the rest; a parent's is taken before its child's */
    bool handles_failure; /* never changes once it has children */
    bool parent_waits;
    bool lost_exception; /* there was no memory to note one */
    uint8_t phase;
    kont__node *first;
    kont__node *first_child;
    kont__node *next_to_cancel;
    kont_value value;
    kont_exception *cause;        /* the first; once it is complete, the final one */
    kont__exception_list *others; /* later ones that may matter */
};

#define KONT__CHECK_JOB(argument) KONT__CHECK_TYPE(argument, KONT__JOB, "a job")

/* Under the lock, as a job starts, gets its first cause or becomes complete. */
static inline void kont__job_set_active(kont_job *job, bool is_active) {
    atomic_store_explicit(&job->is_active, is_active, memory_order_release);
}

/* kont_context_job, without a look at any key. */
static inline kont_job *kont__job_in(kont_context *context) {
    for (; kont__type_of(context) == KONT__COMBINED_CONTEXT; context = context->object.context) {
        kont_context *last = ((kont__combined_context *)context)->last;
        if (kont__type_of(last) == KONT__JOB) {
            return (kont_job *)last;
        }
    }
    return kont__type_of(context) == KONT__JOB ? (kont_job *)context : NULL;
}

/* kont_ensure_active, where a call would take longer than the check. */
static inline kont_exception *kont__ensure_active(kont_context *context) {
    kont_job *job = kont__job_in(context);
    return !job || job->is_active ? NULL : kont_ensure_active(context);
}

/* job.c */

extern kont_job kont__non_cancellable;

/* A supervisor's cancelled_by_child. */
bool kont__supervise(kont_job *job, kont_exception *cause);

/* Makes an active job with no parent. */
kont_job *kont__job_new(const kont__job_class *type);

/* Starts `parent`, which may be NULL, as a job must before it attaches to it. */
kont_exception *kont__job_start_parent(kont_job *parent);

/* Makes a new job the child of `parent`, if any; it is cancelled at once if the parent is. */
void kont__job_attach(kont_job *job, kont_job *parent);

/* job_list.c */

/* Retains a `node` that no other thread can see yet, and puts it in the list of `node->job`, to
 * hear of its end. Returns false instead if that job is cancelling or complete. */
bool kont__job_follow(kont__node *node);

/* Under the lock: puts `node`, which it takes, last in the list, or takes it out. */
void kont__job_link(kont_job *job, kont__node *node);
void kont__job_unlink(kont_job *job, kont__node *node);

/* Takes `node` out of its job's list and returns the list's reference, or NULL if it is not there
 * or the job is complete: then the job is telling its nodes, and will tell this one. */
kont__node *kont__job_remove(kont__node *node);

/* job_state.c */

/* Set while kont_shutdown has left timers without a thread. Whoever waits for a job, or asks after
 * one, may depend on them, and so calls this. */
typedef void kont__wake_fn(void);
extern _Atomic(kont__wake_fn *) kont__wake_timers;

static inline void kont__wake_timers_if_asleep(void) {
    kont__wake_fn *wake = kont__wake_timers;
    if (wake) {
        wake();
    }
}

/* What Job.cancel makes of `cause`, which may be NULL. */
kont_exception *kont__was_cancelled(kont_job *job, kont_exception *cause);

/* Job.getCancellationException, or NULL if the job is active. */
kont_exception *kont__job_cancellation(kont_job *job);

/* What cancels a child of a job with this `cause`, which may be NULL, in this `state`. */
kont_exception *kont__child_cancellation(kont_job *parent, const char *state,
                                         kont_exception *cause);

/* A new reference to the job's cause, or NULL. */
kont_exception *kont__job_cause(kont_job *job);

/* The outcome of a complete job, for its only reader: a value moves out. */
kont_result kont__job_take_result(kont_job *job);

/* job_end.c */

/* Cancels with any exception, which it takes. */
kont_exception *kont__job_cancel(kont_job *job, kont_exception *cause);

typedef enum kont__progress {
    KONT__REFUSED, /* it was already completing */
    KONT__WAITING, /* for its children, the last of which runs after_completion */
    KONT__FINISHED_HERE
} kont__progress;

/* Ends the job's own work with `result`, which it takes. If the job finishes within this call,
 * after_completion is left to the caller. */
kont_exception *kont__job_complete(kont_job *job, kont_result result, kont__progress *progress);

/* job_value.c */

/* Has a deferred that has just got a value be freed although that may lead back to it. Without
 * memory, the deferred fails. */
void kont__job_note_value(kont_job *job);

/* abandoned.c */

/* Has kont_shutdown cancel a job that nobody else can reach, if it is not complete by then.
 * Without memory, it is cancelled now. */
void kont__abandon(kont_job *job);

/* Cancels those jobs. Returns false if there were none. */
bool kont__cancel_abandoned(void);

/* completion_handler.c */

/* A kont_handler's `run` that disposes its data. */
kont_exception *kont__dispose_handler(kont_value handle, kont_exception *cause);

/* exception_handler.c */

/* handleCoroutineException. Takes `exception`. */
__attribute__((cold)) void kont__handle_exception(kont_context *context, kont_exception *exception);

/* Gives `exception`, which it takes, to the last resort. */
__attribute__((cold)) void kont__last_resort(kont_exception *exception);

/* The same for what a call threw, which is mostly NULL. */
static inline void kont__uncaught(kont_exception *thrown) {
    if (thrown) {
        kont__last_resort(thrown);
    }
}

#endif
