// needs: core context dispatchers jobs builders channels select
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.channel.values

import kcts.*
import kcts.cases.channel.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

typealias Receiver = suspend Trials.(Channel<Any?>) -> Unit

fun Trials.sendAndClose(channel: Channel<Any?>): Job = starts {
    channel.send(triedValue(channel))
    channel.close()
}

fun buffered(kind: String, receiver: Receiver) = tryEachValue(kind) {
    val channel = Channel<Any?>(1)
    sendAndClose(channel)
    starts { receiver(channel) }
}

fun senderWaits(kind: String, receiver: Receiver) = tryEachValue(kind) {
    val channel = Channel<Any?>()
    sendAndClose(channel)
    starts { receiver(channel) }
}

fun receiverWaits(kind: String, receiver: Receiver) = tryEachValue(kind) {
    val channel = Channel<Any?>()
    starts { receiver(channel) }
    sendAndClose(channel)
}

suspend fun Trials.iterate(channel: Channel<Any?>) {
    val iterator = channel.iterator()
    if (iterator.hasNext()) note(iterator.next())
}

fun trySuspendingReceivers(tryReceiver: (String, Receiver) -> Unit) {
    tryReceiver("receive") { note(it.receive()) }
    tryReceiver("catching") { noteHeld(it.receiveCatching()) }
    tryReceiver("iterator") { iterate(it) }
    tryReceiver("consume") { channel -> channel.consumeEach { note(it) } }
}

// case: channel/values/come-out-of-the-buffer
fun comeOutOfTheBuffer() {
    trySuspendingReceivers(::buffered)
    buffered("try") { noteHeld(it.tryReceive()) }
}

// case: channel/values/come-from-a-waiting-sender
fun comeFromAWaitingSender() {
    trySuspendingReceivers(::senderWaits)
    senderWaits("try") { noteHeld(it.tryReceive()) }
}

// case: channel/values/reach-a-waiting-receiver
fun reachAWaitingReceiver() {
    trySuspendingReceivers(::receiverWaits)
}

fun Trials.reportingChannel(capacity: Int) = Channel<Any?>(capacity) { note(it) }

fun Trials.cancelReceiver(receiver: Receiver) {
    val channel = reportingChannel(Channel.RENDEZVOUS)
    val job = starts { receiver(channel) }
    sendAndClose(channel)
    job.cancel()
}

// case: channel/values/are-reported-as-undelivered
fun areReportedAsUndelivered() {
    tryEachValue("cancel") {
        val channel = reportingChannel(1)
        sendAndClose(channel)
        channel.cancel()
    }
    tryEachValue("send") { sendAndClose(reportingChannel(Channel.RENDEZVOUS)).cancel() }
    tryEachValue("receive") { cancelReceiver { note(it.receive()) } }
    tryEachValue("iterator") { cancelReceiver { iterate(it) } }
    tryEachButNull("catching") { cancelReceiver { noteHeld(it.receiveCatching()) } }
}

suspend fun Trials.selectElement(channel: Channel<Any?>) = select<Unit> { channel.onReceive { note(it) } }

suspend fun Trials.selectResult(channel: Channel<Any?>) = select<Unit> { channel.onReceiveCatching { noteHeld(it) } }

// case: channel/values/pass-through-select
fun passThroughSelect() {
    buffered("buffered") { selectElement(it) }
    buffered("buffered-catching") { selectResult(it) }
    receiverWaits("waiting") { selectElement(it) }
    receiverWaits("waiting-catching") { selectResult(it) }
}

// case: channel/values/are-reported-by-a-cancelled-select
fun areReportedByACancelledSelect() {
    tryEachValue("receive") { cancelReceiver { selectElement(it) } }
    tryEachValue("catching") { cancelReceiver { selectResult(it) } }
}

/** Sends the value to a channel that is full. */
fun Trials.sendBehindAnother(channel: Channel<Any?>): Channel<Any?> {
    channel.trySend(0)
    sendAndClose(channel)
    return channel
}

// case: channel/values/are-held-in-every-state
fun areHeldInEveryState() {
    tryEachValue("asked-again") {
        val channel = Channel<Any?>()
        val iterator = channel.iterator()
        starts { repeat(3) { iterator.hasNext() } }
        sendAndClose(channel)
        runAll()
        note(iterator.next())
    }
    tryEachValue("moved") {
        val channel = sendBehindAnother(Channel(1))
        channel.tryReceive()
        runAll()
        noteHeld(channel.tryReceive())
    }
    tryEachValue("conflated") { noteHeld(sendBehindAnother(Channel(Channel.CONFLATED)).tryReceive()) }
    tryEachValue("counted") {
        val channel = Channel<Any?>(Channel.UNLIMITED)
        channel.trySend(triedValue(channel))
        channel.close()
        if (!channel.isEmpty && !channel.isClosedForReceive) noteHeld(channel.tryReceive())
    }
}

// case: channel/values/are-reported-when-dropped
fun areReportedWhenDropped() {
    tryEachValue("oldest") {
        val channel = Channel<Any?>(1, BufferOverflow.DROP_OLDEST) { note(it) }
        channel.trySend(triedValue(channel))
        channel.trySend(0)
    }
    tryEachValue("latest") { sendBehindAnother(Channel(1, BufferOverflow.DROP_LATEST) { note(it) }) }
    tryEachValue("refused") { sendAndClose(reportingChannel(1).also { it.cancel() }) }
}

// case: channel/values/are-sent-by-select
fun areSentBySelect() = tryEachValue("waiting") {
    val channel = Channel<Any?>()
    starts { select<Unit> { channel.onSend(triedValue(channel)) { } } }
    starts { note(channel.receive()) }
}
