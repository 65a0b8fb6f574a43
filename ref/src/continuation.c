/* The Continuation interface, and the continuations that users make. */
#include "continuation.h"

kont_continuation *kont_continuation_new(kont_context *context, kont_resume_fn *resume,
                                         kont_value data) {
    kont__custom_continuation *self = kont__new(KONT__CUSTOM_CONTINUATION, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->object.context = kont_retain(context);
    self->resume = resume;
    self->data = kont_value_retain(data);
    return (kont_continuation *)self;
}

void kont__custom_continuation_destroy(void *object) {
    kont__custom_continuation *self = object;
    kont_value_release(self->data);
}

static kont_exception *custom_resume(kont_continuation *continuation, kont_result result) {
    kont__custom_continuation *self = (kont__custom_continuation *)continuation;
    kont_exception *thrown = self->resume(self->data, result);
    kont__release_with(kont__custom_continuation_destroy, &self->object);
    return thrown;
}

kont_context *kont_continuation_context(const kont_continuation *continuation) {
    return continuation->object.context;
}

kont_exception *kont__resume_other(kont_continuation *continuation, kont_result result) {
    static kont_exception *(*const resume[])(kont_continuation *, kont_result) = {
        [KONT__CUSTOM_CONTINUATION] = custom_resume,
        [KONT__SAFE_CONTINUATION] = kont__safe_continuation_resume,
        [KONT__SEQUENCE_SCOPE] = kont__sequence_scope_resume,
        [KONT__CANCELLABLE] = kont__cancellable_resume,
        [KONT__WRAPPER] = kont__wrapper_resume,
        [KONT__DISPATCHED] = kont__dispatched_resume,
    };
    return resume[kont__type_of(continuation)](continuation, result);
}
