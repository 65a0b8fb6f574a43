/* Runnable, and a queue of them. */
#ifndef KONT__TASK_H
#define KONT__TASK_H

#include "../jobs/job.h"

/* A task acts for its target: a frame, a job or another task. It carries its own link, so that
 * queueing it cannot fail. */
struct kont_task {
    kont__proxy proxy;
    union {
        kont_task *next;
        size_t heap_index; /* of a timer that is not due yet */
    };
};

typedef struct kont__task_queue {
    kont_task *first;
    kont_task *last;
} kont__task_queue;

static inline void kont__task_queue_push(kont__task_queue *queue, kont_task *task) {
    task->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = task;
    queue->last = task;
}

static inline kont_task *kont__task_queue_pop(kont__task_queue *queue) {
    kont_task *task = queue->first;
    if (task) {
        queue->first = task->next;
    }
    return task;
}

/* kont_task_run. Any type whose struct begins with a kont_task, and which has this method, is a
 * task. */
extern kont_exception *(*kont__run_methods[KONT__TYPES])(kont_task *task);

/* Runs tasks until the queue is empty. */
void kont__run_all(kont__task_queue *queue);

#endif
