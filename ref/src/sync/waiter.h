/* Waiting in a queue: what channels, semaphores, select and shared flows have in common.
 *
 * A source, such as a channel, has a lock and queues of waiters. Whoever can serve a waiter claims
 * it under that lock, and delivers to it afterwards. A claim fails if the waiter was cancelled, or
 * if it is a clause of a select that has gone another way; then the next in the queue is tried.
 * [RACE-30, CHANNEL-38, CHANNEL-40] */
#ifndef KONT__WAITER_H
#define KONT__WAITER_H

#include "../dispatch/cancellable.h"

/* A queue is a ring through its head. A link that is in no queue is all zeros. */
typedef struct kont__link {
    struct kont__link *next;
    struct kont__link *previous;
} kont__link;

typedef struct kont__waiter kont__waiter;

typedef struct kont__operation {
    /* Does it now and gives the outcome, if it can. Otherwise it gives the suspended marker, and if
     * `queues` is set, the waiter is in a queue. */
    kont_result (*attempt)(kont__waiter *waiter, bool queues);
    /* Takes the waiter out, if it is still queued. `context` is that of its coroutine. */
    void (*leave)(kont__waiter *waiter, kont_context *context);
} kont__operation;

struct kont__waiter {
    kont__link link;
    const kont__operation *operation;
    void *source;
    kont_value argument; /* such as the element to send */
    bool has_element;    /* nobody has yet taken that element, or reported it as undelivered */

    /* The one to resume. It brings a reference for the queue, unless there is a `claim`: that is a
     * clause's, and sets this to a new reference if it wins. */
    kont__cancellable *continuation;
    bool (*claim)(kont__waiter *self, kont_result result, kont_on_cancellation on_cancellation);
};

/* The suspend function of an operation. `request` borrows its source and its argument, and is never
 * queued itself. It keeps `has_element` only if the operation failed without waiting. */
kont_result kont__wait(kont__waiter *request, kont_continuation *caller);

static inline kont_result kont__perform(kont__waiter *request, kont_continuation *caller) {
    kont_result result = request->operation->attempt(request, false);
    return kont_is_suspended(result) ? kont__wait(request, caller) : result;
}

/* With no lock held: resumes a waiter that has been claimed, if there is one. */
static inline kont_exception *kont__waiter_deliver(kont__waiter *waiter) {
    return waiter ? kont__cancellable_deliver(waiter->continuation) : NULL;
}

/* The rest need the source's lock. */

static inline void kont__queue_init(kont__link *queue) {
    queue->next = queue->previous = queue;
}

static inline kont__waiter *kont__queue_first(kont__link *queue) {
    return queue->next == queue ? NULL : (kont__waiter *)queue->next;
}

static inline void kont__link_before(kont__link *place, kont__link *link) {
    *link = (kont__link){place, place->previous};
    link->previous->next = link;
    place->previous = link;
}

static inline void kont__unlink(kont__link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (kont__link){NULL, NULL};
}

/* The end of an attempt that must wait. */
static inline kont_result kont__must_wait(kont__link *queue, kont__waiter *waiter, bool queues) {
    if (queues) {
        kont__link_before(queue, &waiter->link);
    }
    return kont_suspended();
}

/* Takes a waiter out of its queue, if it is in one. Whoever cancels it still holds it. */
void kont__waiter_remove(kont__waiter *waiter);

/* Takes a waiter out of its queue, and tries to claim it. If that wins, it has retained `result`.
 */
bool kont__waiter_claim(kont__waiter *waiter, kont_result result,
                        kont_on_cancellation on_cancellation);

/* The same, from the front of a queue until it wins. Gives the winner, or NULL. */
static inline kont__waiter *kont__claim_first(kont__link *queue, kont_result result,
                                              kont_on_cancellation on_cancellation) {
    kont__waiter *waiter;
    while ((waiter = kont__queue_first(queue)) &&
           !kont__waiter_claim(waiter, result, on_cancellation)) {
    }
    return waiter;
}

#define KONT__NO_HANDLER ((kont_on_cancellation){.run = NULL})

#endif
