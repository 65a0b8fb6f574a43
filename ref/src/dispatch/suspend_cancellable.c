/* suspendCancellableCoroutine. */
#include "cancellable.h"

typedef struct suspension {
    kont_job *awaited;
    kont_block_fn *block;
    void *data;
} suspension;

bool kont__cancellable_follow_job(kont__cancellable *self) {
    kont_job *job = kont__job_in(self->node.object.context);
    if (!job || job == kont_non_cancellable()) {
        return true;
    }
    self->node.job = job;
    return kont__job_follow(&self->node);
}

/* Has the caller's job cancel the continuation when it ends, or now if it has.
 * [CANCELLABLE-17, CANCELLABLE-19, CANCELLABLE-42] [DELAY-6] [RACE-4] */
static void follow_job(kont__cancellable *self) {
    if (!kont__cancellable_follow_job(self)) {
        /* Nobody has suspended, so nothing can throw. */
        kont__cancellable_job_ended(&self->node, NULL);
    }
}

/* Suspends, unless the outcome came first. [CANCELLABLE-3, CANCELLABLE-25] */
kont_result kont__cancellable_get_result(kont__cancellable *self, kont_continuation *delegate) {
    self->delegate = delegate;
    if (!atomic_exchange(&self->arrived, true)) {
        return kont_suspended();
    }
    self->delegate = NULL;
    return kont__cancellable_take_result(self, true);
}

/* The block has thrown. An outcome, whether it has come or is still to come, is for nobody. */
static kont_result abandon(kont__cancellable *self, kont_exception *thrown) {
    if (atomic_exchange(&self->arrived, true)) {
        kont__cancellable_discard(self, NULL);
    }
    return kont_failure(thrown);
}

/* [CANCELLABLE-1, CANCELLABLE-4, CANCELLABLE-37, CANCELLABLE-38, CANCELLABLE-40] */
static kont_result suspend_cancellably(void *data, kont_continuation *caller) {
    suspension *call = data;
    kont_continuation *delegate;
    kont_exception *thrown = kont_intercepted(caller, &delegate);
    if (thrown) {
        return kont_failure(thrown);
    }
    kont__cancellable *self = kont__new(KONT__CANCELLABLE, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_failure(kont_out_of_memory());
    }
    self->node.object.context = kont_retain(caller->object.context);
    self->awaited = kont_retain(call->awaited);
    follow_job(self);
    thrown = call->block(call->data, (kont_continuation *)self);
    kont_result outcome =
        thrown ? abandon(self, thrown) : kont__cancellable_get_result(self, delegate);
    kont_release(self);
    return outcome;
}

kont_result kont__suspend_cancellable(kont_continuation *caller, kont_job *awaited,
                                      kont_block_fn *block, void *data) {
    return kont_suspend_unintercepted_or_return(caller, suspend_cancellably,
                                                &(suspension){awaited, block, data});
}

kont_result kont_suspend_cancellable_coroutine(kont_continuation *caller, kont_block_fn *block,
                                               void *data) {
    KONT__CHECK_GIVEN(caller);
    KONT__CHECK_GIVEN(block);
    return kont__suspend_cancellable(caller, NULL, block, data);
}
