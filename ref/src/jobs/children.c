/* Job.children, from a copy of the list, and a job's other relatives. */
#include "../stdlib/snapshot.h"
#include "job.h"

static kont__snapshot *copy_children(kont_job *job) {
    kont__lock(&job->lock);
    size_t most = 0;
    for (kont__node *node = job->first_child; node; node = node->next) {
        most++;
    }
    kont__snapshot *children = kont__snapshot_new(most);
    for (kont__node *node = job->first_child; node && !KONT__OOM(!children); node = node->next) {
        if (kont__type_of(node) == KONT__JOB) {
            kont__snapshot_add(children, kont_object(kont_retain(node)));
        }
    }
    kont__unlock(&job->lock);
    return children;
}

/* [JOB-9] */
kont_iterator *kont_job_children(kont_job *job) {
    KONT__CHECK_JOB(job);
    return kont__snapshot_iterator(copy_children(job));
}

/* [AWAIT-8] */
kont_exception *kont_job_cancel_children(kont_job *job, kont_exception *cause) {
    KONT__CHECK_JOB(job);
    kont__snapshot *children = copy_children(job);
    if (KONT__OOM(!children)) {
        return kont_out_of_memory();
    }
    kont_exception *thrown = NULL;
    for (size_t i = 0; i < children->count && !thrown; i++) {
        thrown = kont_job_cancel(kont_as_object(children->items[i]), cause);
    }
    kont_release(children);
    return thrown;
}

/* [AWAIT-11] */
kont_job *kont_job_parent(kont_job *job) {
    KONT__CHECK_JOB(job);
    kont__lock(&job->lock);
    kont_job *parent = kont_retain(job->node.job);
    kont__unlock(&job->lock);
    return parent;
}
