/* ContinuationInterceptor: the context element that decides how a frame is resumed. */
#ifndef KONT_INTERCEPTOR_H
#define KONT_INTERCEPTOR_H

#include <kont/continuation.h>

/* ContinuationInterceptor.Key, under which a context holds its interceptor or dispatcher. */
static inline kont_value kont_interceptor_key(void) {
    return kont__value(KONT__INTERCEPTOR_KEY);
}

/* The methods of an interceptor. Both borrow their arguments; kont_element_data(self) is yours. */
typedef struct kont_interceptor_class {
    /* interceptContinuation. `*intercepted` is `frame`: leave it so, or store the last wrapper that
     * this call made with kont_wrapper_new. */
    kont_exception *(*intercept)(kont_context *self, kont_continuation *frame,
                                 kont_continuation **intercepted);
    /* releaseInterceptedContinuation: a resume has finished the frame of `wrapper`. This only tells
     * you so; the wrapper is freed with its frame. */
    kont_exception *(*release)(kont_context *self, kont_continuation *wrapper);
} kont_interceptor_class;

/* Makes an interceptor that retains `data`. `type` must outlive it. */
KONT_API kont_context *kont_interceptor_new(const kont_interceptor_class *type, kont_value data)
    KONT__NONNULL(1);

/* What a wrapper does when resumed: takes `frame` and `result`, to resume one with the other. */
typedef kont_exception *kont_wrapper_fn(kont_value data, kont_continuation *frame,
                                        kont_result result);

/* Only within `intercept`: makes a continuation that is part of `frame`. It adds no reference: one
 * to the frame is one to its wrapper, and the reverse. Retains `data`. NULL without memory. */
KONT_API kont_continuation *kont_wrapper_new(kont_continuation *frame, kont_wrapper_fn *resume,
                                             kont_value data) KONT__NONNULL(1, 2);

/* Continuation.intercepted(). Stores in `*intercepted` the wrapper of a frame, made on the first
 * call, or else `continuation` itself. Either way your reference to one is a reference to the
 * other. For a frame that a resume has finished, it stores a static continuation that throws. */
KONT_API kont_exception *kont_intercepted(kont_continuation *continuation,
                                          kont_continuation **intercepted) KONT__NONNULL(1, 2);

#endif
