// The capabilities of adapter_channels.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)
@file:Suppress("UNCHECKED_CAST")

package kcts.jni

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

internal fun policy(overflow: Long): BufferOverflow =
    arrayOf(BufferOverflow.SUSPEND, BufferOverflow.DROP_OLDEST, BufferOverflow.DROP_LATEST)[overflow.toInt()]

// A call through a reference boxes the ChannelResult, and needs no frame to do so.
private val receiveCatching: suspend (Channel<Any?>) -> Any? = Channel<Any?>::receiveCatching

fun channels_channel_new(capacity: Long, overflow: Long, on_undelivered: Long): Any? =
    Channel<Any?>(capacity.toInt(), policy(overflow), if (on_undelivered == 0L) null else fun(element) { lambda_call(on_undelivered, element) })

suspend fun channels_send(channel: Channel<Any?>, element: Any?) = channel.send(element)

suspend fun channels_receive(channel: Channel<Any?>): Any? = channel.receive()

fun channels_try_send(channel: Channel<Any?>, element: Any?): Any? = channel.trySend(element)

fun channels_try_receive(channel: Channel<Any?>): Any? = channel.tryReceive()

suspend fun channels_receive_catching(channel: Channel<Any?>): Any? = receiveCatching(channel)

fun channels_close(channel: Channel<Any?>, cause: Throwable?): Any? = channel.close(cause)

fun channels_cancel(channel: Channel<Any?>, cause: CancellationException?): Any? = channel.cancel(cause)

fun channels_invoke_on_close(channel: Channel<Any?>, handler: Long): Any? =
    channel.invokeOnClose { lambda_call(handler, it) }

fun channels_is_closed_for_send(channel: Channel<Any?>): Any? = channel.isClosedForSend

fun channels_is_closed_for_receive(channel: Channel<Any?>): Any? = channel.isClosedForReceive

fun channels_is_empty(channel: Channel<Any?>): Any? = channel.isEmpty

fun channels_iterator(channel: Channel<Any?>): Any? = channel.iterator()

suspend fun channels_has_next(iterator: ChannelIterator<*>): Boolean = iterator.hasNext()

fun channels_next(iterator: ChannelIterator<*>): Any? = iterator.next()

suspend fun channels_consume_each(channel: Channel<Any?>, action: Any) = channel.consumeEach { (action as Action)(it) }

fun channels_result_is_success(result: Any?): Any? = (result as ChannelResult<*>).isSuccess

fun channels_result_is_closed(result: Any?): Any? = (result as ChannelResult<*>).isClosed

fun channels_result_value(result: Any?): Any? = (result as ChannelResult<*>).getOrThrow()

fun channels_result_exception(result: Any?): Any? = (result as ChannelResult<*>).exceptionOrNull()

fun produce_produce(context: CoroutineContext?, capacity: Long, block: Any): Any? =
    GlobalScope.produce<Any?>(context.orEmpty(), capacity.toInt(), block as Action)

suspend fun produce_await_close(scope: Channel<Any?>, cleanup: Long) =
    (scope as ProducerScope<*>).awaitClose { lambda_call(cleanup) }

suspend fun select_select(clauses: Long): Any? = select<Any?> { lambda_call(clauses, this) }

suspend fun select_select_unbiased(clauses: Long): Any? = selectUnbiased<Any?> { lambda_call(clauses, this) }

fun select_on_send(builder: SelectBuilder<Any?>, channel: Channel<Any?>, element: Any?, block: Any): Any? =
    with(builder) { channel.onSend(element, block as Unary) }

fun select_on_receive(builder: SelectBuilder<Any?>, channel: Channel<Any?>, block: Any): Any? =
    with(builder) { channel.onReceive(block as Unary) }

fun select_on_receive_catching(builder: SelectBuilder<Any?>, channel: Channel<Any?>, block: Any): Any? =
    with(builder) { channel.onReceiveCatching(block as Unary) }

fun select_on_join(builder: SelectBuilder<Any?>, job: Job, block: Any): Any? =
    with(builder) { job.onJoin(block as Plain) }

fun select_on_await(builder: SelectBuilder<Any?>, deferred: Job, block: Any): Any? =
    with(builder) { (deferred as Deferred<*>).onAwait(block as Unary) }

fun select_on_timeout(builder: SelectBuilder<Any?>, milliseconds: Long, block: Any): Any? =
    builder.onTimeout(milliseconds, block as Plain)

fun mutex_mutex_new(locked: Long): Any? = Mutex(locked != 0L)

suspend fun mutex_lock(mutex: Mutex, owner: Any?) = mutex.lock(owner)

fun mutex_try_lock(mutex: Mutex, owner: Any?): Any? = mutex.tryLock(owner)

fun mutex_unlock(mutex: Mutex, owner: Any?): Any? = mutex.unlock(owner)

fun mutex_is_locked(mutex: Mutex): Any? = mutex.isLocked

fun mutex_holds_lock(mutex: Mutex, owner: Any): Any? = mutex.holdsLock(owner)

suspend fun mutex_with_lock(mutex: Mutex, owner: Any?, action: Any): Any? =
    mutex.withLock(owner) { (action as Plain)() }

fun semaphore_semaphore_new(permits: Long, acquired: Long): Any? = Semaphore(permits.toInt(), acquired.toInt())

suspend fun semaphore_acquire(semaphore: Semaphore) = semaphore.acquire()

fun semaphore_try_acquire(semaphore: Semaphore): Any? = semaphore.tryAcquire()

fun semaphore_release(semaphore: Semaphore): Any? = semaphore.release()

fun semaphore_available_permits(semaphore: Semaphore): Any? = semaphore.availablePermits

suspend fun semaphore_with_permit(semaphore: Semaphore, action: Any): Any? =
    semaphore.withPermit { (action as Plain)() }
