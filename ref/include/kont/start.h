/* Suspend functions as values, and the four ways to start one.
 *
 * `args` holds as many borrowed values as the function's arity: none for `suspend () -> T`, the
 * receiver for `suspend R.() -> T`, the receiver and the parameter for `suspend R.(P) -> T`. */
#ifndef KONT_START_H
#define KONT_START_H

#include <kont/continuation.h>

typedef struct kont_function kont_function;

enum {
    KONT_MAX_ARITY = 6 /* what combineTransform of five flows takes */
};

/* The code of a function value. `data` is what kont_function_new was given. */
typedef struct kont_function_class {
    size_t arity; /* up to KONT_MAX_ARITY, not counting the continuation */
    /* Calls it, as a suspend function. */
    kont_result (*invoke)(kont_value data, const kont_value *args, kont_continuation *caller);
    /* A suspend lambda's `create`: stores in `*frame` what kont_frame_new makes of `completion`,
     * even NULL, and runs nothing. If it throws, it has not taken `completion`.
     * NULL for any other function: each start then puts a frame of the runtime's under it. */
    kont_exception *(*create)(kont_value data, const kont_value *args,
                              kont_continuation *completion, kont_continuation **frame);
} kont_function_class;

/* Makes a function value that retains `data`. `type` must outlive it. NULL also if the arity is
 * too large. */
KONT_API kont_function *kont_function_new(const kont_function_class *type, kont_value data)
    KONT__NONNULL(1);

/* function(args), a suspend function: an ordinary call from `caller`. Since 1.1. */
KONT_API kont_result kont_function_invoke(kont_function *function, const kont_value *args,
                                          kont_continuation *caller) KONT__NONNULL(1, 3);

/* startCoroutineUninterceptedOrReturn: runs the function here until it first suspends. If it never
 * does, this returns its outcome, and `completion` is untouched and still the caller's. If this
 * returns the suspended marker it has taken `completion`, which gets the outcome, maybe already. */
KONT_API kont_result kont_start_unintercepted_or_return(kont_function *function,
                                                        const kont_value *args,
                                                        kont_continuation *completion)
    KONT__NONNULL(1, 3);

/* createCoroutineUnintercepted: runs nothing, and stores in `*coroutine` a new frame to be resumed
 * once with Unit. Takes `completion`, even if it throws. */
KONT_API kont_exception *
kont_create_coroutine_unintercepted(kont_function *function, const kont_value *args,
                                    kont_continuation *completion, kont_continuation **coroutine)
    KONT__NONNULL(1, 3, 4);

/* createCoroutine: the same, but intercepted, and a second resume throws IllegalStateException. */
KONT_API kont_exception *kont_create_coroutine(kont_function *function, const kont_value *args,
                                               kont_continuation *completion,
                                               kont_continuation **coroutine)
    KONT__NONNULL(1, 3, 4);

/* startCoroutine: creates the coroutine and resumes it through its interceptor.
 * Takes `completion`, even if it throws. */
KONT_API kont_exception *kont_start_coroutine(kont_function *function, const kont_value *args,
                                              kont_continuation *completion) KONT__NONNULL(1, 3);

#endif
