/* The capabilities of adapter_channels.h. The other half of each entry is in kotlin/Channels.kt. */
#include "jvm.h"
#include "tables.h"

ENTRY(channels_channel_new,
      (int64_t capacity, kcts_overflow overflow, const kcts_lambda *on_undelivered),
      NUMBER(capacity), NUMBER(overflow), ADDRESS(on_undelivered))
ENTRY(channels_send, (kcts_handle channel, kcts_handle element, kcts_handle caller), channel,
      element, caller)
ENTRY(channels_receive, (kcts_handle channel, kcts_handle caller), channel, caller)
ENTRY(channels_try_send, (kcts_handle channel, kcts_handle element), channel, element)
ENTRY(channels_try_receive, (kcts_handle channel), channel)
ENTRY(channels_receive_catching, (kcts_handle channel, kcts_handle caller), channel, caller)
ENTRY(channels_close, (kcts_handle channel, kcts_handle cause), channel, cause)
ENTRY(channels_cancel, (kcts_handle channel, kcts_handle cause), channel, cause)
ENTRY(channels_invoke_on_close, (kcts_handle channel, const kcts_lambda *handler), channel,
      ADDRESS(handler))
ENTRY(channels_is_closed_for_send, (kcts_handle channel), channel)
ENTRY(channels_is_closed_for_receive, (kcts_handle channel), channel)
ENTRY(channels_is_empty, (kcts_handle channel), channel)
ENTRY(channels_iterator, (kcts_handle channel), channel)
ENTRY(channels_has_next, (kcts_handle iterator, kcts_handle caller), iterator, caller)
ENTRY(channels_next, (kcts_handle iterator), iterator)
ENTRY(channels_consume_each, (kcts_handle channel, kcts_handle action, kcts_handle caller), channel,
      action, caller)
ENTRY(channels_result_is_success, (kcts_handle result), result)
ENTRY(channels_result_is_closed, (kcts_handle result), result)
ENTRY(channels_result_value, (kcts_handle result), result)
ENTRY(channels_result_exception, (kcts_handle result), result)

const kcts_channels jni_channels = {
    .size = sizeof jni_channels,
    .channel_new = channels_channel_new,
    .send = channels_send,
    .receive = channels_receive,
    .try_send = channels_try_send,
    .try_receive = channels_try_receive,
    .receive_catching = channels_receive_catching,
    .close = channels_close,
    .cancel = channels_cancel,
    .invoke_on_close = channels_invoke_on_close,
    .is_closed_for_send = channels_is_closed_for_send,
    .is_closed_for_receive = channels_is_closed_for_receive,
    .is_empty = channels_is_empty,
    .iterator = channels_iterator,
    .has_next = channels_has_next,
    .next = channels_next,
    .consume_each = channels_consume_each,
    .result_is_success = channels_result_is_success,
    .result_is_closed = channels_result_is_closed,
    .result_value = channels_result_value,
    .result_exception = channels_result_exception,
};

ENTRY(produce_produce, (kcts_handle context, int64_t capacity, kcts_handle block), context,
      NUMBER(capacity), block)
ENTRY(produce_await_close, (kcts_handle scope, const kcts_lambda *cleanup, kcts_handle caller),
      scope, ADDRESS(cleanup), caller)

const kcts_produce jni_produce = {
    .size = sizeof jni_produce,
    .produce = produce_produce,
    .await_close = produce_await_close,
};

ENTRY(select_select, (const kcts_lambda *clauses, kcts_handle caller), ADDRESS(clauses), caller)
ENTRY(select_select_unbiased, (const kcts_lambda *clauses, kcts_handle caller), ADDRESS(clauses),
      caller)
ENTRY(select_on_send,
      (kcts_handle builder, kcts_handle channel, kcts_handle element, kcts_handle block), builder,
      channel, element, block)
ENTRY(select_on_receive, (kcts_handle builder, kcts_handle channel, kcts_handle block), builder,
      channel, block)
ENTRY(select_on_receive_catching, (kcts_handle builder, kcts_handle channel, kcts_handle block),
      builder, channel, block)
ENTRY(select_on_join, (kcts_handle builder, kcts_handle job, kcts_handle block), builder, job,
      block)
ENTRY(select_on_await, (kcts_handle builder, kcts_handle deferred, kcts_handle block), builder,
      deferred, block)
ENTRY(select_on_timeout, (kcts_handle builder, int64_t milliseconds, kcts_handle block), builder,
      NUMBER(milliseconds), block)

const kcts_select jni_select = {
    .size = sizeof jni_select,
    .select = select_select,
    .select_unbiased = select_select_unbiased,
    .on_send = select_on_send,
    .on_receive = select_on_receive,
    .on_receive_catching = select_on_receive_catching,
    .on_join = select_on_join,
    .on_await = select_on_await,
    .on_timeout = select_on_timeout,
};

ENTRY(mutex_mutex_new, (bool locked), NUMBER(locked))
ENTRY(mutex_lock, (kcts_handle mutex, kcts_handle owner, kcts_handle caller), mutex, owner, caller)
ENTRY(mutex_try_lock, (kcts_handle mutex, kcts_handle owner), mutex, owner)
ENTRY(mutex_unlock, (kcts_handle mutex, kcts_handle owner), mutex, owner)
ENTRY(mutex_is_locked, (kcts_handle mutex), mutex)
ENTRY(mutex_holds_lock, (kcts_handle mutex, kcts_handle owner), mutex, owner)
ENTRY(mutex_with_lock,
      (kcts_handle mutex, kcts_handle owner, kcts_handle action, kcts_handle caller), mutex, owner,
      action, caller)

const kcts_mutex jni_mutex = {
    .size = sizeof jni_mutex,
    .mutex_new = mutex_mutex_new,
    .lock = mutex_lock,
    .try_lock = mutex_try_lock,
    .unlock = mutex_unlock,
    .is_locked = mutex_is_locked,
    .holds_lock = mutex_holds_lock,
    .with_lock = mutex_with_lock,
};

ENTRY(semaphore_semaphore_new, (int64_t permits, int64_t acquired), NUMBER(permits),
      NUMBER(acquired))
ENTRY(semaphore_acquire, (kcts_handle semaphore, kcts_handle caller), semaphore, caller)
ENTRY(semaphore_try_acquire, (kcts_handle semaphore), semaphore)
ENTRY(semaphore_release, (kcts_handle semaphore), semaphore)
ENTRY(semaphore_available_permits, (kcts_handle semaphore), semaphore)
ENTRY(semaphore_with_permit, (kcts_handle semaphore, kcts_handle action, kcts_handle caller),
      semaphore, action, caller)

const kcts_semaphore jni_semaphore = {
    .size = sizeof jni_semaphore,
    .semaphore_new = semaphore_semaphore_new,
    .acquire = semaphore_acquire,
    .try_acquire = semaphore_try_acquire,
    .release = semaphore_release,
    .available_permits = semaphore_available_permits,
    .with_permit = semaphore_with_permit,
};
