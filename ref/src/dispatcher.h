#ifndef KONT__DISPATCHER_H
#define KONT__DISPATCHER_H

#include "cancellable.h"
#include "context.h"

typedef struct kont__dispatcher {
    kont__interceptor interceptor;
    const kont_dispatcher_class *type;
} kont__dispatcher;

/* What makes a dispatcher an interceptor. */
extern const kont_interceptor_class kont__dispatcher_interception;

/* The initializer of a kont__dispatcher that is never freed. */
#define KONT__STATIC_DISPATCHER(object_type, dispatcher_class)                                     \
    {                                                                                              \
        .interceptor = {.element = {.object.type = (object_type), .key = {KONT__INTERCEPTOR_KEY}}, \
                        .type = &kont__dispatcher_interception},                                   \
        .type = (dispatcher_class),                                                                \
    }

/* Makes a dispatcher of `size` bytes. */
void *kont__dispatcher_new(kont__type object_type, size_t size, const kont_dispatcher_class *type,
                           kont_value data);

/* A task acts for a frame (KONT__DISPATCHED), a job (KONT__TIMEOUT), or a continuation or another
 * task (KONT__TIMER). It carries its own link, so that queueing it cannot fail. */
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

/* DispatchedContinuation: a dispatcher's wrapper of a frame. A frame waits for one resume at a
 * time, so the wrapper is also the task that carries it, and a dispatch allocates nothing. */
typedef struct kont__dispatched {
    kont_task task;
    kont_result result; /* what the task carries */
} kont__dispatched;

/* Resumes an intercepted continuation. If a dispatcher is in between, a value gives way to the
 * cancellation of the continuation's job. */
kont_exception *kont__resume_cancellable(kont_continuation *intercepted, kont_result result);

/* Dispatches the outcome of `source` to the frame of `self`, which it takes. */
kont_exception *kont__dispatch_cancellable(kont__dispatched *self, kont__cancellable *source);

/* kont_task_run, for the other types of task. */
kont_exception *kont__timeout_run(kont_task *task);
kont_exception *kont__timer_run(kont_task *task);

/* The dispatcher whose clock serves this context. */
kont__dispatcher *kont__clock_of(kont_context *context);

#endif
