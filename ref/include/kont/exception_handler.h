/* Where an exception goes when no coroutine is left to catch it. */
#ifndef KONT_EXCEPTION_HANDLER_H
#define KONT_EXCEPTION_HANDLER_H

#include <kont/context.h>

/* CoroutineExceptionHandler.Key. */
static inline kont_value kont_exception_handler_key(void) {
    return kont__value(KONT__EXCEPTION_HANDLER_KEY);
}

/* handleException. It borrows its arguments. What it throws is uncaught. */
typedef kont_exception *kont_exception_handler_fn(kont_value data, kont_context *context,
                                                  kont_exception *exception);

/* CoroutineExceptionHandler { }: makes a context element that retains `data`. */
KONT_API kont_context *kont_exception_handler_new(kont_exception_handler_fn *handle,
                                                  kont_value data) KONT__NONNULL(1);

/* The last resort borrows `exception`. What it throws is dropped. */
typedef kont_exception *kont_last_resort_fn(kont_exception *exception);

/* Sets the last resort, for all threads. NULL puts back the runtime's own, which prints the message
 * to stderr. */
KONT__PLAIN_API void kont_set_last_resort(kont_last_resort_fn *handle);

/* The same for a last resort that cannot throw. */
KONT__PLAIN_API void kont_set_uncaught_exception_handler(void (*handle)(kont_exception *exception));

#endif
