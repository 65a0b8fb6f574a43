/* The Continuation interface, and the continuations that users make. */
#include "continuation.h"

kont_exception *(*kont__resume_methods[KONT__TYPES])(kont_continuation *, kont_result);
kont__return (*kont__coroutine_return_method)(kont_continuation *, kont_result);

kont_continuation *kont_continuation_new(kont_context *context, kont_resume_fn *resume,
                                         kont_value data) {
    KONT__CHECK_GIVEN(resume);
    kont__custom_continuation *self = kont__new(KONT__CUSTOM_CONTINUATION, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->object.context = kont_retain(context);
    self->resume = resume;
    self->data = kont_value_retain(data);
    return (kont_continuation *)self;
}

static void custom_continuation_destroy(void *object) {
    kont__custom_continuation *self = object;
    kont_value_release(self->data);
}

static kont_exception *custom_resume_with(kont_continuation *continuation, kont_result result) {
    kont__custom_continuation *self = (kont__custom_continuation *)continuation;
    kont_exception *thrown = self->resume(self->data, result);
    kont__release_with(custom_continuation_destroy, &self->object);
    return thrown;
}

kont_context *kont_continuation_context(const kont_continuation *continuation) {
    KONT__CHECK_GIVEN(continuation);
    return continuation->object.context;
}

KONT__AT_LOAD static void define_custom_continuation(void) {
    kont__destroy_methods[KONT__CUSTOM_CONTINUATION] = custom_continuation_destroy;
    kont__resume_methods[KONT__CUSTOM_CONTINUATION] = custom_resume_with;
}
