/* Exceptions. Each has an identity, and is an ordinary value until a result throws it. */
#ifndef KONT_EXCEPTION_H
#define KONT_EXCEPTION_H

#include <kont/value.h>

/* The classes that the runtime throws or tells apart. A later release may add more. */
typedef enum kont_exception_kind {
    KONT_EXCEPTION = 0,
    KONT_RUNTIME_EXCEPTION = 1,
    KONT_ILLEGAL_ARGUMENT_EXCEPTION = 2,
    KONT_ILLEGAL_STATE_EXCEPTION = 3,
    KONT_NO_SUCH_ELEMENT_EXCEPTION = 4,
    KONT_UNSUPPORTED_OPERATION_EXCEPTION = 5,
    KONT_CANCELLATION_EXCEPTION = 6,         /* also an IllegalStateException */
    KONT_TIMEOUT_CANCELLATION_EXCEPTION = 7, /* also a CancellationException */
    KONT_COMPLETION_HANDLER_EXCEPTION = 8,   /* its cause is what a handler threw */
    KONT_REJECTED_EXECUTION_EXCEPTION = 9,   /* a closed dispatcher was given work */
    KONT_DISPATCH_EXCEPTION = 10,            /* its cause is what a dispatcher threw */
    KONT_INTERNAL_ERROR = 11,                /* its cause escaped from a dispatched resume */
    KONT_OUT_OF_MEMORY_ERROR = 12,
    /* Since 1.1. */
    KONT_CLOSED_SEND_CHANNEL_EXCEPTION = 13,    /* also an IllegalStateException */
    KONT_CLOSED_RECEIVE_CHANNEL_EXCEPTION = 14, /* also a NoSuchElementException */
    KONT_UNDELIVERED_ELEMENT_EXCEPTION = 15,    /* its cause is what onUndeliveredElement threw */
    KONT_INTERRUPTED_EXCEPTION = 16
} kont_exception_kind;

/* Makes an exception. It copies `message` and retains `cause`; either may be NULL.
 * It never returns NULL: without memory it gives kont_out_of_memory(). */
KONT_API kont_exception *kont_exception_new(kont_exception_kind kind, const char *message,
                                            kont_exception *cause);

/* The one exception that reports a failed allocation. It is never freed, so it may be released or
 * not, and it keeps no suppressed exceptions. */
KONT_API kont_exception *kont_out_of_memory(void);

/* `value is Throwable`. */
KONT_API bool kont_is_exception(kont_value value);

/* Its most specific class. */
KONT_API kont_exception_kind kont_exception_kind_of(const kont_exception *exception)
    KONT__NONNULL(1);

/* `exception is CancellationException`. */
KONT_API bool kont_exception_is_cancellation(const kont_exception *exception) KONT__NONNULL(1);

/* Its message and its cause, or NULL. Both are borrowed from the exception. */
KONT_API const char *kont_exception_message(const kont_exception *exception) KONT__NONNULL(1);
KONT_API kont_exception *kont_exception_cause(const kont_exception *exception) KONT__NONNULL(1);

/* Throwable.addSuppressed: retains `suppressed`, unless it is `exception` itself.
 * Returns false without memory. */
KONT_API bool kont_exception_add_suppressed(kont_exception *exception, kont_exception *suppressed)
    KONT__NONNULL(1, 2);

/* The suppressed exception at `index`, oldest first, or NULL past the last. It is borrowed. */
KONT_API kont_exception *kont_exception_suppressed(const kont_exception *exception, size_t index)
    KONT__NONNULL(1);

/* Releases the suppressed exceptions. */
KONT__PLAIN_API void kont_exception_clear_suppressed(kont_exception *exception) KONT__NONNULL(1);

#endif
