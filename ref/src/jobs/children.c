/* Job.children: an iterator over a copy of the list. */
#include "job.h"

typedef struct children {
    size_t next;
    size_t count;
    kont_job *jobs[]; /* it owns those from `next` on */
} children;

static void children_destroy(void *data) {
    children *self = data;
    while (self->next < self->count) {
        kont_release(self->jobs[self->next++]);
    }
}

static kont_exception *children_has_next(kont_value box, bool *has_next) {
    children *self = kont_box_data(kont_as_object(box));
    *has_next = self->next < self->count;
    return NULL;
}

static kont_result children_next(kont_value box) {
    children *self = kont_box_data(kont_as_object(box));
    if (KONT__MISUSE(self->next == self->count)) {
        return kont_failure(kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION, NULL, NULL));
    }
    return kont_success(kont_object(self->jobs[self->next++]));
}

/* Under the lock. */
static void *copy_children(kont_job *job) {
    size_t most = 0;
    for (kont__node *node = job->first_child; node; node = node->next) {
        most++;
    }
    void *box = kont_box_new(sizeof(children) + most * sizeof(kont_job *), children_destroy);
    if (KONT__OOM(!box)) {
        return NULL;
    }
    children *self = kont_box_data(box);
    for (kont__node *node = job->first_child; node; node = node->next) {
        if (kont__type_of(node) == KONT__JOB) {
            self->jobs[self->count++] = kont_retain(node);
        }
    }
    return box;
}

/* [JOB-9] */
kont_iterator *kont_job_children(kont_job *job) {
    KONT__CHECK_JOB(job);
    static const kont_iterator_class type = {children_has_next, children_next};
    kont__lock(&job->lock);
    void *box = copy_children(job);
    kont__unlock(&job->lock);
    kont_iterator *iterator = KONT__OOM(!box) ? NULL : kont_iterator_new(&type, kont_object(box));
    kont_release(box);
    return iterator;
}
