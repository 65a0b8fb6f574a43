/* The steps by which a job ends, and the stack that they run on. */
#ifndef KONT__JOB_END_H
#define KONT__JOB_END_H

#include "job.h"

typedef enum kont__label {
    KONT__NOTIFY_CANCELLING,
    KONT__CANCEL_PARENT,
    KONT__AWAIT_CHILDREN,
    KONT__BECOME_COMPLETE,
    KONT__NOTIFY_COMPLETION,
    KONT__AFTER_COMPLETION,
    KONT__DONE
} kont__label;

/* The locals of one call in the recursion that job_end.c describes. It owns what they point to. */
typedef struct kont__step {
    kont_job *job; /* NULL if there is nothing to do */
    kont__label label;
    bool completes;       /* it goes on from CANCEL_PARENT; only one step of a job ever does */
    bool resumed;         /* a child's completion began it, not the job's own */
    bool failure_handled; /* by the parent */
    kont_context *context;
    kont_exception *cause;
    kont_exception *handler_failure;
    kont_job *waiting_parent;
} kont__step;

/* Does the next piece of a step's work, which may end in a call of `*callee`. */
typedef kont_exception *kont__advance_fn(kont__step *self, kont__step *callee);

/* Runs a step and all that it calls. Its label then says how far it got. */
kont_exception *kont__drive(kont__step *root, kont__advance_fn *advance);

#endif
