/* Continuations, and the frames that make a C function a suspend function. */
#ifndef KONT_CONTINUATION_H
#define KONT_CONTINUATION_H

#include <kont/context.h>

typedef struct kont_continuation kont_continuation;

/* What a continuation of yours does when resumed. It takes `result`. */
typedef kont_exception *kont_resume_fn(kont_value data, kont_result result);

/* Continuation(context, resumeWith). Retains `context` and `data`. */
KONT_API kont_continuation *kont_continuation_new(kont_context *context, kont_resume_fn *resume,
                                                  kont_value data) KONT__NONNULL(2);

/* Continuation.context, borrowed from the continuation. */
KONT_API kont_context *kont_continuation_context(const kont_continuation *continuation)
    KONT__NONNULL(1);

/* Continuation.resumeWith. Takes `continuation` and `result`, which is a value or a failure.
 * A frame runs on this thread, and then each frame that it returns to, in constant stack, until one
 * suspends or the completion has been resumed. Returns what the completion threw, if anything.
 * Resuming a frame or its wrapper twice for one suspension is undefined. */
KONT_API kont_exception *kont_resume_with(kont_continuation *continuation, kont_result result)
    KONT__NONNULL(1);

/* What the compiler would generate for one suspend function or lambda. */
typedef struct kont_frame_class {
    /* Runs the state machine from its label. It is lent `frame` as any suspend function is, and
     * takes `result`: Unit at the start, and later the outcome of the call that suspended. */
    kont_result (*invoke_suspend)(kont_continuation *frame, void *locals, kont_result result);
    /* Releases what the locals own, whether or not the frame ever finished. May be NULL. */
    void (*destroy)(void *locals);
} kont_frame_class;

/* Makes a frame with `size` zeroed bytes of locals, aligned as malloc's are. Takes `completion`,
 * unless it returns NULL. `type` must outlive the frame. */
KONT_API kont_continuation *kont_frame_new(const kont_frame_class *type, size_t size,
                                           kont_continuation *completion) KONT__NONNULL(1, 3);

/* The locals of `object` if it is a frame of class `type`. For any other object, or NULL, NULL. */
KONT_API void *kont_frame_locals(void *object, const kont_frame_class *type) KONT__NONNULL(2);

/* Runs a new frame as a suspend call from its completion. Takes `frame`; unless the call suspends,
 * the reference that kont_frame_new took is the caller's again. A NULL frame throws
 * kont_out_of_memory(). */
KONT_API kont_result kont_frame_call(kont_continuation *frame);

/* What a @RestrictsSuspension frame asks before it is made: IllegalArgumentException unless the
 * context of `completion` is empty. It differs from other frames in nothing else. */
KONT_API kont_exception *kont_check_restricted(const kont_continuation *completion)
    KONT__NONNULL(1);

/* suspendCoroutineUninterceptedOrReturn: calls `block`, itself a suspend function, with the
 * caller's own frame, and tells the probes if it suspended. */
KONT_API kont_result kont_suspend_unintercepted_or_return(
    kont_continuation *caller, kont_result (*block)(void *data, kont_continuation *caller),
    void *data) KONT__NONNULL(1, 2);

/* The block of a suspension. It borrows `continuation`: retain it to resume it, now or later. */
typedef kont_exception *kont_block_fn(void *data, kont_continuation *continuation);

/* suspendCoroutine, a suspend function. `block` gets a SafeContinuation. Resumed before the block
 * returns, it makes this call return without suspending; resumed later, it resumes the caller
 * through its interceptor. A second resume throws IllegalStateException. */
KONT_API kont_result kont_suspend_coroutine(kont_continuation *caller, kont_block_fn *block,
                                            void *data) KONT__NONNULL(1, 2);

#endif
