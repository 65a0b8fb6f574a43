// Channels, select and locks.
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.bridge

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

internal fun Arguments.overflow(index: Int): BufferOverflow =
    BufferOverflow.valueOf(get<String>(index).uppercase().replace('-', '_'))

internal fun Arguments.channel(): Channel<Any?> = this[0]

private fun Arguments.mutex(): Mutex = this[0]

private fun Arguments.semaphore(): Semaphore = this[0]

private fun SelectBuilder<Any?>.add(all: List<Map<*, *>>) = all.forEach { clauses.getValue(it["clause"] as String)(this, argumentsOf(it)) }

internal fun addChannels() {
    calls["channels.channel_new"] = { a -> Channel<Any?>(a.int(0), a.overflow(1), a.get<Code?>(2)?.let { code -> { code.now(it) } }) }
    awaits["channels.send"] = { it.channel().send(it[1]) }
    awaits["channels.receive"] = { it.channel().receive() }
    calls["channels.try_send"] = { it.channel().trySend(it[1]) }
    calls["channels.try_receive"] = { it.channel().tryReceive() }
    awaits["channels.receive_catching"] = { it.channel().receiveCatching() }
    calls["channels.close"] = { it.channel().close(it[1]) }
    calls["channels.cancel"] = { it.channel().cancel(it.get<CancellationException?>(1)) }
    calls["channels.invoke_on_close"] = { a -> a.channel().invokeOnClose { a.code(1).now(it) } }
    calls["channels.is_closed_for_send"] = { it.channel().isClosedForSend }
    calls["channels.is_closed_for_receive"] = { it.channel().isClosedForReceive }
    calls["channels.is_empty"] = { it.channel().isEmpty }
    calls["channels.iterator"] = { it.channel().iterator() }
    awaits["channels.has_next"] = { it.get<ChannelIterator<*>>(0).hasNext() }
    calls["channels.next"] = { it.get<ChannelIterator<*>>(0).next() }
    awaits["channels.consume_each"] = { a -> a.channel().consumeEach { a.code(1)(it) } }
    calls["produce.produce"] = { GlobalScope.produce<Any?>(it.scope(0), it.int(1)) { it.code(2)(this) } }
    awaits["produce.await_close"] = { it.get<ProducerScope<*>>(0).awaitClose { it.code(1).now() } }

    awaits["select.select"] = { select { add(it[0]) } }
    awaits["select.select_unbiased"] = { selectUnbiased { add(it[0]) } }
    clauses["select.on_send"] = { a -> a.channel().onSend(a.list[1]) { a.code(2)(it) } }
    clauses["select.on_receive"] = { a -> a.channel().onReceive { a.code(1)(it) } }
    clauses["select.on_receive_catching"] = { a -> a.channel().onReceiveCatching { a.code(1)(it) } }
    clauses["select.on_join"] = { a -> a.get<Job>(0).onJoin { a.code(1)() } }
    clauses["select.on_await"] = { a -> a.get<Deferred<*>>(0).onAwait { a.code(1)(it) } }
    clauses["select.on_timeout"] = { a -> onTimeout(a.get<Long>(0)) { a.code(1)() } }

    calls["mutex.mutex_new"] = { Mutex(it[0]) }
    awaits["mutex.lock"] = { it.mutex().lock(it[1]) }
    calls["mutex.try_lock"] = { it.mutex().tryLock(it[1]) }
    calls["mutex.unlock"] = { it.mutex().unlock(it[1]) }
    calls["mutex.is_locked"] = { it.mutex().isLocked }
    calls["mutex.holds_lock"] = { it.mutex().holdsLock(it[1]) }
    awaits["mutex.with_lock"] = { it.mutex().withLock(it[1]) { it.code(2)() } }
    calls["semaphore.semaphore_new"] = { Semaphore(it.int(0), it.int(1)) }
    awaits["semaphore.acquire"] = { it.semaphore().acquire() }
    calls["semaphore.try_acquire"] = { it.semaphore().tryAcquire() }
    calls["semaphore.release"] = { it.semaphore().release() }
    calls["semaphore.available_permits"] = { it.semaphore().availablePermits }
    awaits["semaphore.with_permit"] = { it.semaphore().withPermit { it.code(1)() } }
}
