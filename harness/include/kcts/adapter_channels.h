/*
 * Channels, select, Mutex and Semaphore, since 1.1. The conventions are in adapter.h.
 *
 * An entry has the name of the Kotlin function that it calls. Where that is inline and takes a
 * lambda that may suspend, the entry takes a function value, and is the caller that inlines it.
 */
#ifndef KCTS_ADAPTER_CHANNELS_H
#define KCTS_ADAPTER_CHANNELS_H

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A capacity is one of these, or a positive number. They are Kotlin's own. */
enum {
    KCTS_RENDEZVOUS = 0,
    KCTS_CONFLATED = -1,
    KCTS_BUFFERED = -2,
    KCTS_UNLIMITED = INT32_MAX
};

/* BufferOverflow */
typedef enum kcts_overflow {
    KCTS_SUSPEND = 0,
    KCTS_DROP_OLDEST = 1,
    KCTS_DROP_LATEST = 2
} kcts_overflow;

/* Capability `channels`. A ChannelResult is a value that only the last four entries look into. */
typedef struct kcts_channels {
    size_t size;
    /* Channel(capacity, overflow) { on_undelivered(it) }. The lambda may be NULL. */
    kcts_result (*channel_new)(int64_t capacity, kcts_overflow overflow,
                               const kcts_lambda *on_undelivered);
    kcts_result (*send)(kcts_handle channel, kcts_handle element, kcts_handle caller);
    kcts_result (*receive)(kcts_handle channel, kcts_handle caller);
    /* Gives a ChannelResult. */
    kcts_result (*try_send)(kcts_handle channel, kcts_handle element);
    /* Gives a ChannelResult. */
    kcts_result (*try_receive)(kcts_handle channel);
    /* Gives a ChannelResult. */
    kcts_result (*receive_catching)(kcts_handle channel, kcts_handle caller);
    kcts_result (*close)(kcts_handle channel, kcts_handle cause);
    kcts_result (*cancel)(kcts_handle channel, kcts_handle cause);
    /* channel.invokeOnClose { handler(cause) } */
    kcts_result (*invoke_on_close)(kcts_handle channel, const kcts_lambda *handler);
    kcts_result (*is_closed_for_send)(kcts_handle channel);
    kcts_result (*is_closed_for_receive)(kcts_handle channel);
    kcts_result (*is_empty)(kcts_handle channel);
    /* A ChannelIterator, for has_next and next. */
    kcts_result (*iterator)(kcts_handle channel);
    /* Gives a boolean. */
    kcts_result (*has_next)(kcts_handle iterator, kcts_handle caller);
    kcts_result (*next)(kcts_handle iterator);
    /* channel.consumeEach { action(it) } */
    kcts_result (*consume_each)(kcts_handle channel, kcts_handle action, kcts_handle caller);
    kcts_result (*result_is_success)(kcts_handle result);
    kcts_result (*result_is_closed)(kcts_handle result);
    /* getOrThrow, asked only of a success. */
    kcts_result (*result_value)(kcts_handle result);
    /* exceptionOrNull */
    kcts_result (*result_exception)(kcts_handle result);
} kcts_channels;

/* Capability `produce`. The block's receiver, a ProducerScope, is a channel to send to and to
 * close. */
typedef struct kcts_produce {
    size_t size;
    /* GlobalScope.produce(context, capacity) { block(channel) } */
    kcts_result (*produce)(kcts_handle context, int64_t capacity, kcts_handle block);
    /* scope.awaitClose { cleanup() } */
    kcts_result (*await_close)(kcts_handle scope, const kcts_lambda *cleanup, kcts_handle caller);
} kcts_produce;

/* Capability `select`. A clause's block has arity 1, or 0 for on_join and on_timeout. */
typedef struct kcts_select {
    size_t size;
    /* select { clauses(builder) }. That lambda is valid only until the entry returns, and only adds
     * clauses. */
    kcts_result (*select)(const kcts_lambda *clauses, kcts_handle caller);
    kcts_result (*select_unbiased)(const kcts_lambda *clauses, kcts_handle caller);
    /* channel.onSend(element) { block(channel) } */
    kcts_result (*on_send)(kcts_handle builder, kcts_handle channel, kcts_handle element,
                           kcts_handle block);
    /* channel.onReceive { block(element) } */
    kcts_result (*on_receive)(kcts_handle builder, kcts_handle channel, kcts_handle block);
    /* channel.onReceiveCatching { block(result) } */
    kcts_result (*on_receive_catching)(kcts_handle builder, kcts_handle channel, kcts_handle block);
    /* job.onJoin { block() } */
    kcts_result (*on_join)(kcts_handle builder, kcts_handle job, kcts_handle block);
    /* deferred.onAwait { block(value) } */
    kcts_result (*on_await)(kcts_handle builder, kcts_handle deferred, kcts_handle block);
    /* onTimeout(milliseconds) { block() } */
    kcts_result (*on_timeout)(kcts_handle builder, int64_t milliseconds, kcts_handle block);
} kcts_select;

/* Capability `mutex`. An owner is an object, or NULL. */
typedef struct kcts_mutex {
    size_t size;
    kcts_result (*mutex_new)(bool locked);
    kcts_result (*lock)(kcts_handle mutex, kcts_handle owner, kcts_handle caller);
    kcts_result (*try_lock)(kcts_handle mutex, kcts_handle owner);
    kcts_result (*unlock)(kcts_handle mutex, kcts_handle owner);
    kcts_result (*is_locked)(kcts_handle mutex);
    kcts_result (*holds_lock)(kcts_handle mutex, kcts_handle owner);
    /* mutex.withLock(owner) { action() } */
    kcts_result (*with_lock)(kcts_handle mutex, kcts_handle owner, kcts_handle action,
                             kcts_handle caller);
} kcts_mutex;

/* Capability `semaphore`. */
typedef struct kcts_semaphore {
    size_t size;
    kcts_result (*semaphore_new)(int64_t permits, int64_t acquired);
    kcts_result (*acquire)(kcts_handle semaphore, kcts_handle caller);
    kcts_result (*try_acquire)(kcts_handle semaphore);
    kcts_result (*release)(kcts_handle semaphore);
    /* Gives a number. */
    kcts_result (*available_permits)(kcts_handle semaphore);
    /* semaphore.withPermit { action() } */
    kcts_result (*with_permit)(kcts_handle semaphore, kcts_handle action, kcts_handle caller);
} kcts_semaphore;

#ifdef __cplusplus
}
#endif

#endif
