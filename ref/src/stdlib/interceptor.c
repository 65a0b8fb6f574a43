/* Interceptors, their wrappers, and intercepted(). */
#include "../objects/exception.h"
#include "context.h"
#include "continuation.h"

typedef struct wrapper {
    kont__proxy proxy;
    kont_wrapper_fn *resume;
    kont_value data;
    kont_continuation *older; /* one made for this frame by an `intercept` that then threw */
} wrapper;

/* [CONTEXT-5] */
kont_context *kont_interceptor_new(const kont_interceptor_class *type, kont_value data) {
    KONT__CHECK_GIVEN(type);
    kont__interceptor *self =
        kont__element_new(KONT__ELEMENT, sizeof *self, kont_interceptor_key(), data);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    return (kont_context *)self;
}

/* A wrapper shares its frame's count, so the two make no cycle. [LIFETIME-3] */
kont_continuation *kont_wrapper_new(kont_continuation *frame, kont_wrapper_fn *resume,
                                    kont_value data) {
    KONT__CHECK_TYPE(frame, KONT__FRAME, "a frame");
    KONT__CHECK_GIVEN(resume);
    kont__frame *owner = (kont__frame *)frame;
    wrapper *self = kont__new(KONT__WRAPPER, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    kont__make_part(&self->proxy, frame);
    self->resume = resume;
    self->data = kont_value_retain(data);
    self->older = owner->wrapper;
    owner->wrapper = (kont_continuation *)self;
    return owner->wrapper;
}

static void wrapper_destroy(void *object) {
    wrapper *self = object;
    kont_value_release(self->data);
    if (self->older) {
        kont__destroy_part(self->older);
    }
}

static kont_exception *wrapper_resume_with(kont_continuation *continuation, kont_result result) {
    wrapper *self = (wrapper *)continuation;
    kont_value data = kont_value_retain(self->data); /* The call may free the frame, and so us. */
    kont_exception *thrown = self->resume(data, self->proxy.target, result);
    kont_value_release(data);
    return thrown;
}

/* Asks the interceptor, if there is one, and records the answer unless it throws.
 * [INTERCEPT-1, INTERCEPT-2, INTERCEPT-5, INTERCEPT-13] */
static kont_exception *intercept_continuation(kont_continuation *frame) {
    kont_context *element = kont__context_interceptor(frame->object.context);
    kont_continuation *intercepted = frame;
    if (element) {
        const kont_interceptor_class *type = ((kont__interceptor *)element)->type;
        kont_exception *thrown = type->intercept(element, frame, &intercepted);
        if (thrown) {
            return thrown;
        }
        KONT__CHECK_IN(
            "kont_intercepted",
            intercepted == frame || intercepted == ((kont__frame *)frame)->wrapper,
            "the interceptor stored neither the frame nor the last wrapper that it made");
    }
    frame->object.interception =
        intercepted == frame ? KONT__INTERCEPTED_AS_ITSELF : KONT__INTERCEPTED_AS_WRAPPER;
    return NULL;
}

kont_exception *kont__release_intercepted(kont__frame *frame) {
    kont_context *element = kont__context_interceptor(frame->object.context);
    return ((kont__interceptor *)element)->type->release(element, frame->wrapper);
}

static kont_exception *already_complete(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return kont__illegal_state("This continuation is already complete");
}

/* [INTERCEPT-9] */
static kont__custom_continuation completed_continuation = {
    .object = {.type = KONT__CUSTOM_CONTINUATION, .context = &kont__empty_context},
    .resume = already_complete,
};

/* [INTERCEPT-3, INTERCEPT-4, INTERCEPT-16] */
kont_exception *kont_intercepted(kont_continuation *continuation, kont_continuation **intercepted) {
    KONT__CHECK_GIVEN(continuation);
    KONT__CHECK_GIVEN(intercepted);
    *intercepted = continuation;
    if (kont__type_of(continuation) != KONT__FRAME) {
        return NULL;
    }
    kont__frame *frame = (kont__frame *)continuation;
    kont_exception *thrown = frame->object.interception == KONT__NOT_INTERCEPTED
                                 ? intercept_continuation(continuation)
                                 : NULL;
    if (frame->object.interception == KONT__INTERCEPTED_AS_WRAPPER) {
        *intercepted = frame->wrapper;
    } else if (frame->object.interception == KONT__FINISHED) {
        *intercepted = (kont_continuation *)&completed_continuation;
    }
    return thrown;
}

KONT__AT_LOAD static void define_wrapper(void) {
    kont__destroy_methods[KONT__WRAPPER] = wrapper_destroy;
    kont__resume_methods[KONT__WRAPPER] = wrapper_resume_with;
}
