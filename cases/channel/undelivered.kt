// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.undelivered

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/undelivered/not-for-a-received-element
fun notForAReceivedElement() {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    calls("send") {
        channel.send(1)
        channel.send(2)
    }
    calls("receive") {
        channel.receive()
        channel.receive()
    }
    runAll()
    channel.cancel()
}

// case: channel/undelivered/send-to-a-closed-channel
fun sendToAClosedChannel() {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    channel.close(failure("cause"))
    calls("send") { channel.send(1) }
    runAll()
}

// case: channel/undelivered/send-to-a-closed-conflated-channel
fun sendToAClosedConflatedChannel() {
    val channel = Channel<Int>(Channel.CONFLATED) { log("undelivered", it) }
    channel.close(failure("cause"))
    calls("send") { channel.send(1) }
    runAll()
}

// case: channel/undelivered/not-for-a-failed-try
fun notForAFailedTry() {
    val channel = Channel<Int> { log("undelivered", it) }
    logChannelResult("full", channel.trySend(1))
    channel.close(failure("cause"))
    logChannelResult("closed", channel.trySend(2))
}

// case: channel/undelivered/sender-is-cancelled
fun senderIsCancelled() {
    val channel = Channel<Int> { log("undelivered", it) }
    val sender = calls("send") { channel.send(1) }
    sender.cancel()
    runAll()
    channel.cancel()
}

// case: channel/undelivered/sender-was-cancelled-before
fun senderWasCancelledBefore() {
    val channel = Channel<Int> { log("undelivered", it) }
    calls("send") {
        currentCoroutineContext().cancel()
        channel.send(1)
    }
    runAll()
    channel.cancel()
}

// case: channel/undelivered/not-for-a-sender-that-got-through
fun notForASenderThatGotThrough() {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    val sender = calls("send") {
        channel.send(1)
        channel.send(2)
    }
    channel.tryReceive()
    sender.cancel()
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/undelivered/receiver-is-cancelled
fun receiverIsCancelled() {
    val channel = Channel<Int> { log("undelivered", it) }
    val receiver = calls("receive") { channel.receive() }
    channel.trySend(1)
    receiver.cancel()
    runAll()
    channel.cancel()
}

// case: channel/undelivered/catching-receiver-is-cancelled
fun catchingReceiverIsCancelled() {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    val receiver = calls("receive") { logChannelResult("catching", channel.receiveCatching()) }
    channel.trySend(1)
    receiver.cancel()
    runAll()
    channel.cancel()
}

// case: channel/undelivered/iterator-is-cancelled
fun iteratorIsCancelled() {
    val channel = Channel<Int> { log("undelivered", it) }
    val iterator = channel.iterator()
    val receiver = calls("has-next") { iterator.hasNext() }
    channel.trySend(1)
    receiver.cancel()
    runAll()
    channel.cancel()
}

// case: channel/undelivered/not-for-a-close-that-is-withheld
fun notForACloseThatIsWithheld() {
    val channel = Channel<Int> { log("undelivered", it) }
    val receiver = calls("receive") { logChannelResult("catching", channel.receiveCatching()) }
    channel.close()
    receiver.cancel()
    runAll()
}

// case: channel/undelivered/oldest-is-dropped
fun oldestIsDropped() {
    val channel = Channel<Int>(1, BufferOverflow.DROP_OLDEST) { log("undelivered", it) }
    calls("send") {
        channel.send(1)
        channel.send(2)
    }
    logChannelResult("try", channel.trySend(3))
}

// case: channel/undelivered/latest-is-dropped
fun latestIsDropped() {
    val channel = Channel<Int>(1, BufferOverflow.DROP_LATEST) { log("undelivered", it) }
    calls("send") {
        channel.send(1)
        channel.send(2)
    }
    logChannelResult("try", channel.trySend(3))
}

// case: channel/undelivered/channel-is-cancelled
fun channelIsCancelled() {
    val channel = Channel<Int>(2) { log("undelivered", it) }
    calls("send") {
        channel.send(1)
        channel.send(2)
        channel.send(3)
    }
    channel.close(cancellation("stop"))
    log("closed")
    channel.cancel()
    runAll()
    channel.cancel()
}

// case: channel/undelivered/callback-throws-to-a-refused-sender
fun callbackThrowsToARefusedSender() {
    val channel = Channel<Int> { throw failure("error") }
    channel.close()
    calls("send") { channel.send(1) }
    runAll()
}

// case: channel/undelivered/callback-throws-to-a-dropping-sender
fun callbackThrowsToADroppingSender() {
    val channel = Channel<Int>(Channel.CONFLATED) { throw failure("error") }
    calls("send") {
        channel.send(1)
        channel.send(2)
    }
    runAll()
}

// case: channel/undelivered/callback-throws-to-the-canceller
fun callbackThrowsToTheCanceller() {
    val channel = Channel<Int>(2) {
        log("undelivered", it)
        throw failure("error")
    }
    channel.trySend(1)
    channel.trySend(2)
    logOutcome("cancel") { channel.cancel() }
    logChannelState("state", channel)
}

// case: channel/undelivered/callback-throws-for-a-cancelled-sender
fun callbackThrowsForACancelledSender() {
    val channel = Channel<Int> { throw failure("error") }
    val sender = calls("send") { channel.send(1) }
    sender.cancel()
    runAll()
}

// case: channel/undelivered/callback-throws-for-a-cancelled-receiver
fun callbackThrowsForACancelledReceiver() {
    val channel = Channel<Int> { throw failure("error") }
    val receiver = calls("receive") { channel.receive() }
    channel.trySend(1)
    receiver.cancel()
    runAll()
}

// case: channel/undelivered/refused-sender-sees-its-cancellation
fun refusedSenderSeesItsCancellation() {
    val channel = Channel<Int> { log("undelivered", it) }
    channel.close(failure("cause"))
    calls("send") {
        currentCoroutineContext().cancel()
        channel.send(1)
    }
    runAll()
}

// case: channel/undelivered/catching-receiver-of-null-is-cancelled
fun catchingReceiverOfNullIsCancelled() {
    val channel = Channel<Int?> { log("undelivered", it) }
    val receiver = calls("receive") { logChannelResult("catching", channel.receiveCatching()) }
    channel.trySend(null)
    receiver.cancel()
    runAll()
}
