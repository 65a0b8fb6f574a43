// needs: core context dispatchers jobs builders channels select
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
