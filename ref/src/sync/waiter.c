/* A wait: a cancellable continuation and its waiter, in one object. */
#include "waiter.h"

typedef struct queued_wait {
    kont__cancellable continuation; /* uses its context only until it resumes the caller */
    kont__waiter waiter;            /* owns its source and its argument */
} queued_wait;

static void queued_wait_destroy(void *object) {
    queued_wait *self = object;
    kont__destroy_methods[KONT__CANCELLABLE](self);
    kont_value_release(self->waiter.argument);
    kont_release(self->waiter.source);
}

/* [LIFETIME-15] */
static kont_exception *leave_queue(kont_value data, kont_exception *cause) {
    (void)cause;
    queued_wait *self = kont_as_pointer(data);
    self->waiter.operation->leave(&self->waiter, self->continuation.node.object.context);
    return NULL;
}

/* A caller whose job has already ended suspends all the same, and is then cancelled. [CHANNEL-12]
 */
static kont_result wait_in_queue(queued_wait *self, kont_continuation *delegate) {
    kont__cancellable *continuation = kont__retain_new(self); /* for the queue */
    bool is_live = kont__cancellable_follow_job(continuation);
    kont_result result = self->waiter.operation->attempt(&self->waiter, true);
    if (!kont_is_suspended(result)) { /* Another thread has just made way. */
        kont__cancellable_leave_job(continuation);
        kont_release(continuation);
        return result;
    }
    kont_job *ended = is_live ? NULL : kont_retain(continuation->node.job);
    result = kont__cancellable_suspend(continuation, delegate,
                                       (kont_handler){leave_queue, kont_pointer(self)});
    if (ended) {
        kont__uncaught(kont__cancellable_job_ended(&continuation->node, NULL));
        kont_release(ended);
    }
    return result;
}

static kont_result begin_wait(void *data, kont_continuation *caller) {
    kont__waiter *request = data;
    kont_continuation *delegate;
    kont_exception *thrown = kont_intercepted(caller, &delegate);
    if (thrown) {
        return kont_failure(thrown);
    }
    queued_wait *self = kont__new(KONT__WAIT, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_failure(kont_out_of_memory());
    }
    self->continuation.node.object.context = caller->object.context;
    self->waiter = *request;
    self->waiter.continuation = &self->continuation;
    kont_retain(request->source);
    kont_value_retain(request->argument);
    kont_result result = wait_in_queue(self, delegate);
    request->has_element = !kont_is_suspended(result) && self->waiter.has_element;
    kont_release(self);
    return result;
}

kont_result kont__wait(kont__waiter *request, kont_continuation *caller) {
    return kont_suspend_unintercepted_or_return(caller, begin_wait, request);
}

void kont__waiter_remove(kont__waiter *waiter) {
    if (waiter->link.next) {
        kont__unlink(&waiter->link);
        kont_release(waiter->claim ? NULL : waiter->continuation);
    }
}

/* Nothing runs between a claim and its delivery, so the result can be retained afterwards. */
bool kont__waiter_claim(kont__waiter *waiter, kont_result result,
                        kont_on_cancellation on_cancellation) {
    bool won = waiter->claim
                   ? waiter->claim(waiter, result, on_cancellation)
                   : kont__cancellable_claim(waiter->continuation, result, on_cancellation);
    if (won) {
        kont__unlink(&waiter->link);
        kont_result_retain(result);
    } else {
        kont__waiter_remove(waiter);
    }
    return won;
}

KONT__AT_LOAD static void define_wait(void) {
    kont__destroy_methods[KONT__WAIT] = queued_wait_destroy;
    kont__job_cancelling_methods[KONT__WAIT] = kont__cancellable_job_ended;
    kont__job_completed_methods[KONT__WAIT] = kont__cancellable_job_ended;
}
