/* Frames, and the loop that resumes them: Kotlin's BaseContinuationImpl. */
#include "continuation.h"

kont_continuation *kont_frame_new(const kont_frame_class *type, size_t size,
                                  kont_continuation *completion) {
    KONT__CHECK_GIVEN(type);
    KONT__CHECK_GIVEN(completion);
    kont__frame *self = kont__new_with(KONT__FRAME, sizeof *self, size);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    kont__frame_init(self, type, completion);
    return (kont_continuation *)self;
}

static inline void destroy_all_but_completion(kont__frame *self) {
    if (self->type->destroy) {
        self->type->destroy(self->locals);
    }
    if (self->wrapper) {
        kont__destroy_part(self->wrapper);
    }
}

/* Finished or not, the frame runs no more and tells nobody. [LIFETIME-3] */
static void frame_destroy(void *object) {
    kont__frame *self = object;
    destroy_all_but_completion(self);
    kont_release(self->completion);
}

void *kont_frame_locals(void *object, const kont_frame_class *type) {
    KONT__CHECK_GIVEN(type);
    kont__frame *self = object;
    return self && kont__type_of(self) == KONT__FRAME && self->type == type ? self->locals : NULL;
}

/* [FRAME-10, FRAME-11, INTERCEPT-12] */
kont_exception *kont_check_restricted(const kont_continuation *completion) {
    KONT__CHECK_GIVEN(completion);
    if (completion->object.context == kont_empty_context()) {
        return NULL;
    }
    return kont_exception_new(
        KONT_ILLEGAL_ARGUMENT_EXCEPTION,
        "Coroutines with restricted suspension must have EmptyCoroutineContext", NULL);
}

/* Somebody else holds the frame, and may still read its context. So it keeps its completion. */
__attribute__((noinline)) static void leave_shared(kont__frame *frame) {
    kont_retain(frame->completion);
    kont_release(frame);
}

/* Trades a reference to a finished frame for one to its completion.
 * [FRAME-9, LIFETIME-2, LIFETIME-4] */
static inline kont_continuation *leave(kont__frame *frame) {
    kont_continuation *completion = frame->completion;
    if (kont__is_sole_owner(&frame->object)) {
        destroy_all_but_completion(frame);
        kont__free(&frame->object);
    } else {
        leave_shared(frame);
    }
    return completion;
}

__attribute__((noinline)) void kont__frame_leave(kont__frame *frame) {
    leave(frame);
}

kont_result kont_frame_call(kont_continuation *frame) {
    kont__frame *self = (kont__frame *)frame;
    if (KONT__OOM(!self)) {
        return kont_failure(kont_out_of_memory());
    }
    KONT__CHECK_TYPE(frame, KONT__FRAME, "a frame");
    kont_result outcome =
        self->type->invoke_suspend(frame, self->locals, kont_success(kont_unit()));
    /* An interceptor is not told: only a resume releases a wrapper. [INTERCEPT-8] */
    if (!kont_is_suspended(outcome)) {
        kont__frame_leave(self);
    }
    return outcome;
}

/* Release comes before the caller, which goes on without its own wrapper.
 * [INTERCEPT-6, INTERCEPT-7, INTERCEPT-14, INTERCEPT-17] */
static inline kont__return frame_return(kont__frame *frame, kont_result result) {
    kont_exception *thrown = frame->object.interception == KONT__INTERCEPTED_AS_WRAPPER
                                 ? kont__release_intercepted(frame)
                                 : NULL;
    if (thrown) {
        kont_result_release(result);
        kont_release(frame);
        return (kont__return){NULL, kont_failure(thrown)};
    }
    frame->object.interception = KONT__FINISHED;
    return (kont__return){leave(frame), result};
}

/* Each frame's outcome, value or exception, is the next one's input. A loop and not a recursion, so
 * that a chain of any length unwinds. [FRAME-3, FRAME-4, FRAME-5, FRAME-7]
 * Nothing copies or wraps what a result holds. [RESULT-1, RESULT-5, RESULT-6, RESULT-7] */
kont_exception *kont__unwind(kont_continuation *continuation, kont_result result) {
    while (true) {
        /* A scope returns to its caller as a frame does, so nested scopes take no stack. */
        kont__return next = kont__type_of(continuation) == KONT__FRAME
                                ? frame_return((kont__frame *)continuation, result)
                                : kont__coroutine_return_method(continuation, result);
        if (!next.caller) {
            return kont_result_exception(next.result);
        }
        continuation = next.caller;
        result = next.result;
        if (kont__type_of(continuation) == KONT__FRAME) {
            result = kont__run_frame(continuation, result);
            if (kont_is_suspended(result)) {
                return NULL;
            }
        } else if (kont__type_of(continuation) != KONT__COROUTINE) {
            /* What a completion throws is the resumer's. [FRAME-8] */
            return kont__resume_other(continuation, result);
        }
    }
}

/* A frame that has suspended again is somebody else's. [FRAME-6] */
kont_exception *kont_resume_with(kont_continuation *continuation, kont_result result) {
    KONT__CHECK_GIVEN(continuation);
    if (kont__type_of(continuation) != KONT__FRAME) {
        return kont__resume_other(continuation, result);
    }
    result = kont__run_frame(continuation, result);
    return kont_is_suspended(result) ? NULL : kont__unwind(continuation, result);
}

KONT__AT_LOAD static void define_frame(void) {
    kont__destroy_methods[KONT__FRAME] = frame_destroy;
    kont__resume_methods[KONT__COROUTINE] = kont__unwind;
}
