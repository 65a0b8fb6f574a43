/* A job's list of what waits on it: children, continuations and handlers, oldest first. */
#include "job.h"

kont_exception *(*kont__job_cancelling_methods[KONT__TYPES])(kont__node *, kont_exception *);
kont_exception *(*kont__job_completed_methods[KONT__TYPES])(kont__node *, kont_exception *);

/* A job owns each child, waiter and handler in its list. [LIFETIME-12] */
void kont__job_link(kont_job *job, kont__node *node) {
    if (kont__type_of(node) != KONT__JOB) { /* There, that byte is `is_known`. */
        node->object.follows_parent = job->parent_waits;
    }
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
    kont__lock(&job->lock);
    bool removable = job->phase != KONT__COMPLETE && node->previous;
    if (removable) {
        kont__job_unlink(job, node);
    }
    kont__unlock(&job->lock);
    return removable ? node : NULL;
}

bool kont__job_follow(kont__node *node) {
    kont_job *job = node->job;
    kont__lock(&job->lock);
    bool ended = job->cause || job->phase == KONT__COMPLETE;
    if (!ended) {
        kont__job_link(job, kont__retain_new(node));
    }
    kont__unlock(&job->lock);
    return !ended;
}
