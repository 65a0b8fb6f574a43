/* SafeContinuation, and suspendCoroutine on top of it. One word decides every race:
 *
 *   UNDECIDED --resume--> a result --the block returns--> USED_UP
 *       `--the block returns--> WAITING + the delegate --resume--> USED_UP
 *
 * [RACE-1, RACE-2]
 */
#include "../objects/exception.h"
#include "continuation.h"

enum {
    UNDECIDED = 16 << 3 | KONT__TAG_CONSTANT,
    USED_UP = 17 << 3 | KONT__TAG_CONSTANT,
    WAITING = 6 /* the tag that no result has */
};

typedef struct safe_continuation {
    kont__object object;
    atomic_uintptr_t state; /* owns the result or the delegate in it */
} safe_continuation;

static uintptr_t waiting(kont_continuation *delegate) {
    return (uintptr_t)delegate | WAITING;
}

static kont_continuation *delegate_in(uintptr_t state) {
    return (state & KONT__TAG_MASK) == WAITING ? (kont_continuation *)(state - WAITING) : NULL;
}

/* It retains the context, as it may outlive the frame. [CONTEXT-10, LIFETIME-4] */
static safe_continuation *safe_new(kont_context *context, uintptr_t state) {
    safe_continuation *self = kont__new(KONT__SAFE_CONTINUATION, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->object.context = kont_retain(context);
    atomic_init(&self->state, state);
    return self;
}

kont_continuation *kont__safe_continuation_new(kont_continuation *delegate) {
    return (kont_continuation *)safe_new(delegate->object.context, waiting(delegate));
}

static void safe_continuation_destroy(void *object) {
    safe_continuation *self = object;
    uintptr_t state = self->state;
    if (delegate_in(state)) {
        kont_release(delegate_in(state));
    } else {
        kont_result_release((kont_result){state});
    }
}

/* A resume before the block has ended only leaves its result. [SAFE-2] */
static kont_exception *safe_resume_with(kont_continuation *continuation, kont_result result) {
    safe_continuation *self = (safe_continuation *)continuation;
    uintptr_t state = self->state;
    if (state == UNDECIDED && atomic_compare_exchange_strong(&self->state, &state, result.bits)) {
        kont_release(self);
        return NULL;
    }
    /* The winner takes the delegate out before it resumes it. [SAFE-6, SAFE-7, LIFETIME-5] */
    kont_continuation *delegate = delegate_in(state);
    if (delegate && kont__is_sole_owner(&self->object)) { /* There is nobody to race with. */
        kont_release(self->object.context);
        kont__free(&self->object);
        return kont_resume_with(delegate, result);
    }
    bool won = delegate && atomic_compare_exchange_strong(&self->state, &state, USED_UP);
    kont_release(self);
    if (won) {
        return kont_resume_with(delegate, result);
    }
    /* [SAFE-4, SAFE-5, LIFETIME-6] */
    kont_result_release(result);
    return kont__illegal_state("Already resumed");
}

/* Suspends, unless a resume came first. [SAFE-1, SAFE-2] */
static kont_result get_or_throw(safe_continuation *self, kont_continuation *delegate) {
    uintptr_t state = UNDECIDED;
    if (atomic_compare_exchange_strong(&self->state, &state, waiting(delegate))) {
        return kont_suspended();
    }
    atomic_store_explicit(&self->state, USED_UP, memory_order_relaxed);
    return (kont_result){state};
}

typedef struct block_call {
    kont_block_fn *block;
    void *data;
} block_call;

/* It never looks at the job. [SAFE-3, SAFE-8, SAFE-9, CANCELLABLE-20] */
static kont_result suspend_safely(void *data, kont_continuation *caller) {
    block_call *call = data;
    kont_continuation *delegate;
    kont_exception *thrown = kont_intercepted(caller, &delegate);
    if (thrown) {
        return kont_failure(thrown);
    }
    safe_continuation *self = safe_new(caller->object.context, UNDECIDED);
    if (KONT__OOM(!self)) {
        return kont_failure(kont_out_of_memory());
    }
    thrown = call->block(call->data, (kont_continuation *)self);
    kont_result outcome = thrown ? kont_failure(thrown) : get_or_throw(self, delegate);
    kont_release(self);
    return outcome;
}

/* [PROBE-7] */
kont_result kont_suspend_coroutine(kont_continuation *caller, kont_block_fn *block, void *data) {
    KONT__CHECK_GIVEN(caller);
    KONT__CHECK_GIVEN(block);
    return kont_suspend_unintercepted_or_return(caller, suspend_safely, &(block_call){block, data});
}

KONT__AT_LOAD static void define_safe_continuation(void) {
    kont__destroy_methods[KONT__SAFE_CONTINUATION] = safe_continuation_destroy;
    kont__resume_methods[KONT__SAFE_CONTINUATION] = safe_resume_with;
}
