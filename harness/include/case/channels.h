/* Channels, Mutex and Semaphore, as a scenario calls them. What suspends is in steps.h. */
#ifndef CASE_CHANNELS_H
#define CASE_CHANNELS_H

#include "steps.h"

/* channels */

#define k_try_channel(capacity, overflow) K_TRY(channels, channel_new(capacity, overflow, NULL))
#define k_channel(capacity, overflow) k_must(k_try_channel(capacity, overflow))
#define k_channel_with(capacity, overflow, on_undelivered)                                         \
    K_GET(channels, channel_new(capacity, overflow, k_lambda_of(K_IT, on_undelivered)))
#define k_try_send(channel, element) K_GET(channels, try_send(channel, element))
#define k_try_receive(channel) K_GET(channels, try_receive(channel))
#define k_try_close(channel, cause) K_TRY(channels, close(channel, cause))
#define k_cancel_channel(channel, cause) K_TRY(channels, cancel(channel, cause))
#define k_invoke_on_close(channel, handler)                                                        \
    K_TRY(channels, invoke_on_close(channel, k_lambda_of(K_IT, handler)))
#define k_channel_iterator(channel) K_GET(channels, iterator(channel))
#define k_channel_next(iterator) K_TRY(channels, next(iterator))
/* Logs those of empty, closed-for-send and closed-for-receive that hold, or `has-elements`. */
void k_log_channel_state(const char *kind, k_ref channel);

/* produce */

#define k_try_produce(context, capacity, block)                                                    \
    K_TRY(produce, produce(context, capacity, k_function_of(K_THIS | K_GIVES_UNIT, block)))

/* mutex, semaphore */

#define k_mutex(locked) K_GET(mutex, mutex_new(locked))
#define k_try_lock(of, owner) K_TRY(mutex, try_lock(of, owner))
#define k_unlock(of, owner) K_TRY(mutex, unlock(of, owner))
#define k_is_locked(of) K_GET(mutex, is_locked(of))
#define k_holds_lock(of, owner) K_GET(mutex, holds_lock(of, owner))

#define k_try_semaphore(permits, acquired) K_TRY(semaphore, semaphore_new(permits, acquired))
#define k_try_acquire(of) K_GET(semaphore, try_acquire(of))
#define k_release_permit(of) K_TRY(semaphore, release(of))
#define k_available_permits(of) K_GET(semaphore, available_permits(of))

#endif
