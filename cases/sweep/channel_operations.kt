// needs: core dispatchers jobs builders channels
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

/** The sequence's channel, and the second one of its kind that a select has a clause on. */
class Channels {
    lateinit var first: Channel<Int?>
    lateinit var second: Channel<Int?>

    /** The first, or else a producer's. */
    lateinit var source: ReceiveChannel<Int?>
    var iterator: ChannelIterator<Int?>? = null

    /** The last hasNext, unless that has answered. */
    var iteratorsUser: Move? = null

    /** A second argument of 1 asks for a callback that throws, and 2 for none. */
    fun open(move: Move, capacity: Int, overflow: BufferOverflow = BufferOverflow.SUSPEND) {
        val callback = { element: Int? ->
            move.player.tell("undelivered", element)
            if (move.b == 1) throw RuntimeException("callback")
        }
        first = Channel(capacity, overflow, callback.takeIf { move.b != 2 })
        second = Channel(capacity, overflow, callback.takeIf { move.b != 2 })
        source = first
        iterator = null
        iteratorsUser = null
    }

    /** One call at a time may use an iterator. Nothing is promised of one that has thrown in a cancelled call. */
    fun offerIterator(move: Move): Boolean {
        val user = iteratorsUser
        if (user != null && user.isOpen) return false
        if (iterator == null || (user != null && user.isCancelled)) iterator = source.iterator()
        iteratorsUser = null
        move.claim = -1
        return true
    }
}

/** The value, or `failed`, or `closed` and any cause that the case gave. */
fun Move.outcomeOf(result: ChannelResult<Any?>): Any? {
    if (result.isSuccess) return result.getOrThrow()
    tell(Told(if (result.isClosed) "closed" else "failed"))
    return result.exceptionOrNull()?.takeIf { it !is ClosedSendChannelException } ?: Operation.SILENT
}

fun Player.channelOperations() = Channels().also { channels ->
    makes("channel") { channels.open(this, a) }
    makes("unlimited") { channels.open(this, Channel.UNLIMITED) }
    makes("unlimited-dropping") { channels.open(this, Channel.UNLIMITED, BufferOverflow.DROP_LATEST) }
    makes("buffered") { channels.open(this, Channel.BUFFERED) }
    makes("conflated") { channels.open(this, Channel.CONFLATED) }
    makes("drop-oldest") { channels.open(this, a, BufferOverflow.DROP_OLDEST) }
    makes("drop-latest") { channels.open(this, a, BufferOverflow.DROP_LATEST) }
    calls("send") { channels.first.send(number) }
    acts("try-send") { outcomeOf(channels.first.trySend(number)) }
    acts("try-send-null") { outcomeOf(channels.first.trySend(null)) }
    calls("receive") { channels.source.receive() }
    calls("receive-catching") { outcomeOf(channels.source.receiveCatching()) }
    acts("try-receive") { outcomeOf(channels.source.tryReceive()) }
    acts("close") { channels.first.close() }
    acts("close-with-cause") { channels.first.close(error()) }
    acts("cancel") { channels.source.cancel() }
    acts("invoke-on-close") { channels.first.invokeOnClose { cause -> player.tell("close-handler", cause) } }
    acts("invoke-on-close-throwing") {
        channels.first.invokeOnClose { cause ->
            player.tell("close-handler", cause)
            throw error()
        }
    }
    acts("is-empty") { channels.source.isEmpty }
    acts("is-closed-for-send") { channels.first.isClosedForSend }
    acts("is-closed-for-receive") { channels.source.isClosedForReceive }
    calls("has-next", applies = { channels.offerIterator(this) }) {
        channels.iteratorsUser = this
        channels.iterator!!.hasNext().also { channels.iteratorsUser = null }
    }
    acts("next", applies = { channels.offerIterator(this) }) {
        val iterator = channels.iterator!!
        channels.iterator = null // Nothing is promised of one whose `next` has thrown.
        iterator.next().also { channels.iterator = iterator }
    }
    calls("consume-each") {
        channels.source.consumeEach {
            tell(it)
            if (a != 0) throw error()
        }
    }
}
