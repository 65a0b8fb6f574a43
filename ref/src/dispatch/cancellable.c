/* CancellableContinuation. There are two races. Its lock decides between resumes and cancellations,
 * and so fixes the outcome. `arrived` decides between that outcome and the suspension: whichever
 * comes second goes on with the caller. [RACE-1, RACE-2, RACE-3, RACE-5] */
#include "cancellable.h"
#include "../jobs/thread_context.h"
#include "../stdlib/continuation.h"
#include "dispatched.h"

enum {
    ACTIVE,
    RESUMED,
    DELIVERED, /* resumed with a value, which the caller now has */
    WITHDRAWN, /* resumed with a value, which prompt cancellation then replaced */
    CANCELLED,
    CANCELLED_AND_RESUMED /* the one resume that a cancellation forgives is used up */
};

static const kont_handler no_handler;
static const kont_on_cancellation no_on_cancellation;

static void cancellable_destroy(void *object) {
    kont__cancellable *self = object;
    kont_release(self->awaited);
    if (self->state == DELIVERED) { /* It has given up the rest. */
        return;
    }
    kont_release(self->delegate);

    kont_result_release(self->result);
    kont_value_release(self->handler.data);
    kont_value_release(self->on_cancellation.data);
}

/* [CANCELLABLE-16] */
static void report(kont__cancellable *self, const char *message, kont_exception *thrown) {
    if (thrown) {
        kont__handle_exception(
            self->node.object.context,
            kont__wrap_exception(KONT_COMPLETION_HANDLER_EXCEPTION, message, thrown));
    }
}

static void call_handler(kont__cancellable *self, kont_handler handler, kont_exception *cause) {
    if (handler.run) {
        report(self, "Exception in invokeOnCancellation handler", handler.run(handler.data, cause));
    }
}

static void call_on_cancellation(kont__cancellable *self, kont_on_cancellation handler,
                                 kont_exception *cause, kont_result lost) {
    if (handler.run) {
        report(
            self, "Exception in resume onCancellation handler",
            handler.run(handler.data, cause, kont_result_value(lost), self->node.object.context));
    }
}

/* Under the lock. The caller releases the handler's data. */
static kont_handler take_handler(kont__cancellable *self) {
    kont_handler handler = self->handler;
    self->handler = no_handler;
    return handler;
}

/* For a caller whose reference is its own, not borrowed: if that is the last, nobody can race. */
static void lock_if_shared(kont__cancellable *self) {
    if (!kont__is_sole_owner(&self->node.object)) {
        kont__lock(&self->lock);
    }
}

/* Takes `cause` and the value that the caller is not to get, and tells the handlers. */
__attribute__((noinline)) static kont_result withhold(kont__cancellable *self, kont_handler handler,
                                                      kont_exception *cause, kont_result result) {
    call_handler(self, handler, cause);
    call_on_cancellation(self, self->on_cancellation, cause, result);
    kont_result_release(result);
    return kont_failure(cause);
}

/* Moves out the value of a resumed continuation, or with a `cause` withholds it. After this no
 * handler can be called, so their data, which often owns the continuation, is let go.
 * [CANCELLABLE-22, CANCELLABLE-27, CANCELLABLE-28, CANCELLABLE-41] [DELAY-11] */
static inline kont_result take_value(kont__cancellable *self, kont_exception *cause) {
    kont_result result = self->result;
    lock_if_shared(self);
    kont_handler handler = take_handler(self);
    self->state = cause ? WITHDRAWN : DELIVERED;
    self->result = cause ? kont_failure(kont_retain(cause)) : kont_success(kont_null());
    kont__unlock(&self->lock);
    if (cause) {
        result = withhold(self, handler, cause, result);
    }
    kont_value_release(handler.data);
    if (self->on_cancellation.run) {
        kont_value_release(self->on_cancellation.data);
        self->on_cancellation = no_on_cancellation;
    }
    return result;
}

/* An exception is never replaced. [CANCELLABLE-12, CANCELLABLE-21, CANCELLABLE-23] */
kont_result kont__cancellable_take_result(kont__cancellable *self, bool prompt) {
    kont_result result = self->result;
    if (kont_is_failure(result)) {
        return kont_result_retain(result);
    }
    kont_exception *cause =
        prompt && self->node.job ? kont__job_cancellation(self->node.job) : NULL;
    return take_value(self, cause);
}

void kont__cancellable_discard(kont__cancellable *self, kont_exception *cause) {
    if (kont_is_failure(self->result)) {
        kont_release(cause);
    } else {
        kont_result_release(take_value(self, cause));
    }
}

void kont__cancellable_leave_job(kont__cancellable *self) {
    if (self->node.job) {
        kont__release_second(kont__job_remove(&self->node));
    }
}

/* The outcome is fixed: leave the job, and resume the caller if it has suspended. Only a dispatcher
 * checks the job again. Takes `self`.
 * [CANCELLABLE-6, CANCELLABLE-18, CANCELLABLE-26, CANCELLABLE-32] */
static kont_exception *resume_caller(kont__cancellable *self, bool undispatched) {
    kont__cancellable_leave_job(self);
    if (!self->arrived && !atomic_exchange(&self->arrived, true)) {
        kont_release(self);
        return NULL;
    }
    kont_continuation *delegate = self->delegate;
    self->delegate = NULL;
    if (!delegate) { /* The block threw, so the caller has gone on. */
        kont__cancellable_discard(self, NULL);
        kont_release(self);
        return NULL;
    }
    bool has_dispatcher = kont__type_of(delegate) == KONT__DISPATCHED;
    if (has_dispatcher && !undispatched) {
        return kont__dispatch_outcome((kont__dispatched *)delegate, self);
    }
    kont_result result = kont__cancellable_take_result(self, false);
    kont__cancellable_release(self);
    return has_dispatcher ? kont__resume_in_context(((kont__proxy *)delegate)->target, result)
                          : kont_resume_with(delegate, result);
}

bool kont__cancellable_claim(kont__cancellable *self, kont_result result,
                             kont_on_cancellation on_cancellation) {
    kont__lock(&self->lock);
    bool won = self->state == ACTIVE;
    if (won) {
        self->state = RESUMED;
        self->result = result;
        if (on_cancellation.run && !kont_is_failure(result)) {
            self->on_cancellation = on_cancellation;
            kont_value_retain(on_cancellation.data);
        }
    }
    kont__unlock(&self->lock);
    return won;
}

/* For an outcome that no cancellation can replace. */
static void forget_handler(kont__cancellable *self) {
    kont__lock(&self->lock);
    kont_handler dropped = take_handler(self);
    self->has_handler = false;
    kont__unlock(&self->lock);
    kont_value_release(dropped.data);
}

static inline kont_exception *deliver(kont__cancellable *self, bool undispatched) {
    if (undispatched || kont_is_failure(self->result)) {
        forget_handler(self);
    }
    return resume_caller(self, undispatched);
}

kont_exception *kont__cancellable_deliver(kont__cancellable *self) {
    return deliver(self, false);
}

/* A resume that has lost. A cancellation forgives one.
 * [CANCELLABLE-5, CANCELLABLE-9, CANCELLABLE-10] */
static kont_exception *refuse(kont__cancellable *self, kont_result result,
                              kont_on_cancellation on_cancellation) {
    kont__lock(&self->lock);
    bool forgiven = self->state == CANCELLED;
    if (forgiven) {
        self->state = CANCELLED_AND_RESUMED;
    }
    kont__unlock(&self->lock);
    kont_exception *thrown = NULL;
    if (forgiven) {
        call_on_cancellation(self, on_cancellation, kont_result_exception(self->result), result);
    } else {
        thrown = kont__illegal_state("Already resumed");
    }
    kont_result_release(result);
    kont_release(self);
    return thrown;
}

/* [CANCELLABLE-1, CANCELLABLE-29, CANCELLABLE-35] */
static inline kont_exception *resume(kont_continuation *continuation, kont_result result,
                                     kont_on_cancellation on_cancellation, bool undispatched) {
    kont__cancellable *self = (kont__cancellable *)continuation;
    if (!kont__cancellable_claim(self, result, on_cancellation)) {
        return refuse(self, result, on_cancellation);
    }
    return undispatched ? deliver(self, true) : kont__cancellable_deliver(self);
}

static kont_exception *cancellable_resume_with(kont_continuation *continuation,
                                               kont_result result) {
    return resume(continuation, result, no_on_cancellation, false);
}

kont_exception *kont_cancellable_resume(kont_continuation *continuation, kont_value value,
                                        kont_on_cancellation on_cancellation) {
    KONT__CHECK_CANCELLABLE(continuation);
    return resume(continuation, kont_success(value), on_cancellation, false);
}

/* [CANCELLABLE-30, CANCELLABLE-31] [DELAY-2] */
kont_exception *kont_resume_undispatched(kont_continuation *continuation, kont_context *dispatcher,
                                         kont_result result) {
    KONT__CHECK_CANCELLABLE(continuation);
    KONT__CHECK_GIVEN(dispatcher);
    bool is_own = kont__context_interceptor(continuation->object.context) == dispatcher;
    return resume(continuation, result, no_on_cancellation, is_own);
}

/* The state, then the handler, then the caller.
 * [CANCELLABLE-7, CANCELLABLE-8, CANCELLABLE-14, CANCELLABLE-15, CANCELLABLE-39] */
kont_exception *kont_cancellable_cancel(kont_continuation *continuation, kont_exception *cause,
                                        bool *cancelled) {
    KONT__CHECK_CANCELLABLE(continuation);
    KONT__CHECK_GIVEN(cancelled);
    kont__cancellable *self = (kont__cancellable *)continuation;
    kont_exception *outcome = cause
                                  ? kont_retain(cause)
                                  : kont_exception_new(KONT_CANCELLATION_EXCEPTION,
                                                       "Continuation was cancelled normally", NULL);
    kont_handler handler = no_handler;
    kont__lock(&self->lock);
    *cancelled = self->state == ACTIVE;
    if (*cancelled) {
        self->state = CANCELLED;
        self->result = kont_failure(outcome);
        handler = take_handler(self);
    }
    kont__unlock(&self->lock);
    if (!*cancelled) {
        kont_release(outcome);
        return NULL;
    }
    call_handler(self, handler, cause);
    kont_value_release(handler.data);
    return resume_caller(kont_retain(self), false);
}

/* [CANCELLABLE-17, CANCELLABLE-34] */
kont_exception *kont__cancellable_job_ended(kont__node *node, kont_exception *unused) {
    (void)unused;
    /* An await prefers what its Deferred is failing with, which is often why the job ended. */
    kont_job *awaited = ((kont__cancellable *)node)->awaited;
    kont_exception *cause = awaited ? kont__job_cause(awaited) : NULL;
    if (!cause) {
        cause = kont__job_cancellation(node->job);
    }
    bool cancelled;
    kont_exception *thrown = kont_cancellable_cancel((kont_continuation *)node, cause, &cancelled);
    kont_release(cause);
    return thrown;
}

/* [CANCELLABLE-11, CANCELLABLE-13, CANCELLABLE-36] */
kont_exception *kont_invoke_on_cancellation(kont_continuation *continuation, kont_handler handler) {
    KONT__CHECK_CANCELLABLE(continuation);
    kont__cancellable *self = (kont__cancellable *)continuation;
    kont__lock(&self->lock);
    int state = self->state;
    bool is_second = self->has_handler;
    self->has_handler |= state != WITHDRAWN;
    bool may_be_called = state == ACTIVE || (state == RESUMED && !kont_is_failure(self->result));
    if (!is_second && may_be_called) {
        self->handler = handler;
        kont_value_retain(handler.data);
    }
    kont__unlock(&self->lock);
    if (is_second) {
        return kont__illegal_state("It's prohibited to register multiple handlers");
    }
    if (state >= WITHDRAWN) {
        call_handler(self, handler, kont_result_exception(self->result));
    }
    return NULL;
}

kont_result kont__cancellable_suspend(kont__cancellable *self, kont_continuation *delegate,
                                      kont_handler handler) {
    kont__lock(&self->lock);
    bool is_active = self->state == ACTIVE;
    if (is_active) { /* Whoever fixes the outcome takes the lock, and so comes second. */
        self->handler = handler;
        self->delegate = delegate;
        atomic_store_explicit(&self->arrived, true, memory_order_relaxed);
    }
    kont__unlock(&self->lock);
    if (is_active) {
        return kont_suspended();
    }
    kont_invoke_on_cancellation((kont_continuation *)self, handler);
    return kont__cancellable_get_result(self, delegate);
}

/* [CANCELLABLE-2, CANCELLABLE-24] */
static int state_of(kont_continuation *continuation) {
    kont__cancellable *self = (kont__cancellable *)continuation;
    kont__lock(&self->lock);
    int state = self->state;
    kont__unlock(&self->lock);
    return state;
}

bool kont_cancellable_is_active(kont_continuation *continuation) {
    KONT__CHECK_CANCELLABLE(continuation);
    return state_of(continuation) == ACTIVE;
}

bool kont_cancellable_is_completed(kont_continuation *continuation) {
    KONT__CHECK_CANCELLABLE(continuation);
    return state_of(continuation) != ACTIVE;
}

bool kont_cancellable_is_cancelled(kont_continuation *continuation) {
    KONT__CHECK_CANCELLABLE(continuation);
    return state_of(continuation) >= CANCELLED;
}

KONT__AT_LOAD static void define_cancellable(void) {
    kont__destroy_methods[KONT__CANCELLABLE] = cancellable_destroy;
    kont__resume_methods[KONT__CANCELLABLE] = cancellable_resume_with;
    kont__job_cancelling_methods[KONT__CANCELLABLE] = kont__cancellable_job_ended;
    kont__job_completed_methods[KONT__CANCELLABLE] = kont__cancellable_job_ended;
}
