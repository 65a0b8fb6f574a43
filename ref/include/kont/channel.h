/* Channels. Since 1.1.
 *
 * A channel retains its elements, so none leaks whatever becomes of it. It owns its waiters, and
 * they own it, until their waits end. A boolean that a suspend function gives is kont_int(0 or 1).
 */
#ifndef KONT_CHANNEL_H
#define KONT_CHANNEL_H

#include <kont/job.h>

typedef struct kont_channel kont_channel;
typedef struct kont_channel_iterator kont_channel_iterator;

/* A capacity is one of these, or a positive number. */
enum {
    KONT_RENDEZVOUS = 0,
    KONT_CONFLATED = -1,
    KONT_BUFFERED = -2, /* 64, or 1 with a policy that drops */
    KONT_UNLIMITED = INT32_MAX
};

typedef enum kont_overflow {
    KONT_SUSPEND = 0,
    KONT_DROP_OLDEST = 1,
    KONT_DROP_LATEST = 2
} kont_overflow;

/* onUndeliveredElement: told, on any thread, of a borrowed element that no receiver will get. What
 * it throws comes inside a KONT_UNDELIVERED_ELEMENT_EXCEPTION. `run` may be NULL. */
typedef struct kont_on_undelivered {
    kont_exception *(*run)(kont_value data, kont_value element);
    kont_value data;
} kont_on_undelivered;

/* Channel(...): stores a new one, which retains the handler's data, or NULL if it throws. */
KONT_API kont_exception *kont_channel_new(int capacity, kont_overflow overflow,
                                          kont_on_undelivered on_undelivered,
                                          kont_channel **channel) KONT__NONNULL(4);

/* send and receive, suspend functions. Neither looks at the caller's job unless it has to wait. */
KONT_API kont_result kont_channel_send(kont_channel *channel, kont_value element,
                                       kont_continuation *caller) KONT__NONNULL(1, 3);
KONT_API kont_result kont_channel_receive(kont_channel *channel, kont_continuation *caller)
    KONT__NONNULL(1, 2);

/* trySend, tryReceive and the suspend function receiveCatching give a ChannelResult. Like any
 * value, that can be an element in turn. */
KONT_API kont_result kont_channel_try_send(kont_channel *channel, kont_value element)
    KONT__NONNULL(1);
KONT_API kont_result kont_channel_try_receive(kont_channel *channel) KONT__NONNULL(1);
KONT_API kont_result kont_channel_receive_catching(kont_channel *channel, kont_continuation *caller)
    KONT__NONNULL(1, 2);

KONT_API bool kont_channel_result_is_success(kont_value result);
KONT_API bool kont_channel_result_is_closed(kont_value result);

/* getOrNull, borrowed from the result. A success is its element, or Unit, unless that element is a
 * failed ChannelResult or holds one. Since 1.2. */
KONT_API kont_value kont_channel_result_value(kont_value result);

/* exceptionOrNull, borrowed from the result. */
KONT_API kont_exception *kont_channel_result_exception(kont_value result);

/* close: no more can be sent, and what was sent can still be received. `cause` may be NULL.
 * `*closed` says whether this call closed it. */
KONT_API kont_exception *kont_channel_close(kont_channel *channel, kont_exception *cause,
                                            bool *closed) KONT__NONNULL(1, 3);

/* cancel: closes it, and drops what was sent. `cause` is a CancellationException, or NULL. */
KONT_API kont_exception *kont_channel_cancel(kont_channel *channel, kont_exception *cause)
    KONT__NONNULL(1);

/* invokeOnClose: `handler` runs on the thread that closes the channel, or now if it is closed.
 * Retains its data until then. A second handler is an IllegalStateException. */
KONT_API kont_exception *kont_channel_invoke_on_close(kont_channel *channel, kont_handler handler)
    KONT__NONNULL(1);

KONT_API bool kont_channel_is_closed_for_send(kont_channel *channel) KONT__NONNULL(1);
KONT_API bool kont_channel_is_closed_for_receive(kont_channel *channel) KONT__NONNULL(1);
KONT_API bool kont_channel_is_empty(kont_channel *channel) KONT__NONNULL(1);

/* ChannelIterator, for one coroutine at a time. hasNext is a suspend function. */
KONT_API kont_channel_iterator *kont_channel_iterator_new(kont_channel *channel) KONT__NONNULL(1);
KONT_API kont_result kont_channel_has_next(kont_channel_iterator *iterator,
                                           kont_continuation *caller) KONT__NONNULL(1, 2);
KONT_API kont_result kont_channel_next(kont_channel_iterator *iterator) KONT__NONNULL(1);

/* consumeEach, a suspend function: calls `action` with each element, and then cancels the channel,
 * however that ended. */
KONT_API kont_result kont_channel_consume_each(kont_channel *channel, kont_function *action,
                                               kont_continuation *caller) KONT__NONNULL(1, 2, 3);

/* produce: launches `block`, whose one argument is a new channel, and stores that channel, or NULL
 * if it throws. The coroutine's end closes the channel, and cancelling either cancels both. */
KONT_API kont_exception *kont_produce(kont_context *context, int capacity, kont_function *block,
                                      kont_channel **channel) KONT__NONNULL(1, 3, 4);

/* awaitClose, a suspend function for that coroutine. However the wait ends, `cleanup` then runs,
 * with no cause, unless its `run` is NULL. */
KONT_API kont_result kont_channel_await_close(kont_channel *channel, kont_handler cleanup,
                                              kont_continuation *caller) KONT__NONNULL(1, 3);

#endif
