// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.waiting

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/waiting/senders-in-order
fun sendersInOrder() {
    val channel = Channel<Int>()
    calls("a") { channel.send(1) }
    calls("b") { channel.send(2) }
    calls("c") { channel.send(3) }
    repeat(3) {
        logChannelResult("receive", channel.tryReceive())
        runAll()
    }
}

// case: channel/waiting/receivers-in-order
fun receiversInOrder() {
    val channel = Channel<Int>(1)
    calls("a") { channel.receive() }
    calls("b") { channel.receive() }
    calls("c") { channel.receive() }
    channel.trySend(1)
    runAll()
    channel.trySend(2)
    runAll()
    channel.trySend(3)
    runAll()
}

// case: channel/waiting/late-receiver-cannot-steal
fun lateReceiverCannotSteal() {
    val channel = Channel<Int>(Channel.UNLIMITED)
    calls("early") { channel.receive() }
    channel.trySend(1)
    logChannelResult("late", channel.tryReceive())
    runAll()
}

// case: channel/waiting/late-sender-cannot-overtake
fun lateSenderCannotOvertake() {
    val channel = Channel<Int>(1)
    calls("early") {
        channel.send(1)
        channel.send(2)
    }
    channel.tryReceive()
    logChannelResult("late", channel.trySend(3))
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/waiting/cancelled-sender-leaves
fun cancelledSenderLeaves() {
    val channel = Channel<Int>()
    calls("a") { channel.send(1) }
    val second = calls("b") { channel.send(2) }
    calls("c") { channel.send(3) }
    second.cancel()
    runAll()
    repeat(3) {
        logChannelResult("receive", channel.tryReceive())
        runAll()
    }
}

// case: channel/waiting/cancelled-sender-frees-no-room
fun cancelledSenderFreesNoRoom() {
    val channel = Channel<Int>(1)
    val first = calls("a") {
        channel.send(1)
        channel.send(2)
    }
    first.cancel()
    runAll()
    logChannelResult("full", channel.trySend(3))
    logChannelResult("receive", channel.tryReceive())
    logChannelResult("room", channel.trySend(4))
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/waiting/cancelled-receiver-leaves
fun cancelledReceiverLeaves() {
    val channel = Channel<Int>()
    val first = calls("a") { channel.receive() }
    calls("b") { channel.receive() }
    first.cancel()
    runAll()
    logChannelResult("send", channel.trySend(1))
    runAll()
    logChannelResult("send", channel.trySend(2))
}

// case: channel/waiting/sender-is-cancelled-promptly
fun senderIsCancelledPromptly() {
    val channel = Channel<Int> { log("undelivered", it) }
    val sender = calls("send") { channel.send(1) }
    logChannelResult("receive", channel.tryReceive())
    sender.cancel()
    runAll()
}

// case: channel/waiting/receiver-is-cancelled-promptly
fun receiverIsCancelledPromptly() {
    val channel = Channel<Int>(1)
    val receiver = calls("receive") { channel.receive() }
    channel.trySend(1)
    receiver.cancel()
    runAll()
}

// case: channel/waiting/ready-calls-ignore-the-job
fun readyCallsIgnoreTheJob() {
    val channel = Channel<Int>(1)
    calls("caller") {
        currentCoroutineContext().cancel()
        logEnding("send") { channel.send(1) }
        channel.receive()
    }
    runAll()
}

// case: channel/waiting/cancelled-caller-does-not-wait
fun cancelledCallerDoesNotWait() {
    val channel = Channel<Int>()
    calls("caller") {
        currentCoroutineContext().cancel()
        logEnding("send") { channel.send(1) }
        channel.receive()
    }
    runAll()
    logChannelResult("receive", channel.tryReceive())
    logChannelResult("try", channel.trySend(2))
}

// case: channel/waiting/tries-do-not-wait
fun triesDoNotWait() {
    val channel = Channel<Int>()
    logChannelResult("send", channel.trySend(1))
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/waiting/empty-counts-waiting-senders
fun emptyCountsWaitingSenders() {
    val channel = Channel<Int>()
    logChannelState("new", channel)
    val sender = calls("send") { channel.send(1) }
    logChannelState("sender", channel)
    sender.cancel()
    runAll()
    logChannelState("left", channel)
    val receiver = calls("receive") { channel.receive() }
    logChannelState("receiver", channel)
    receiver.cancel()
    runAll()
}

// case: channel/waiting/unconfined-receiver-may-send
fun unconfinedReceiverMaySend() {
    val channel = Channel<Int>()
    val reply = Channel<Int>(1)
    calls("echo", Dispatchers.Unconfined) {
        logEnding("got") { channel.receive() }
        logChannelResult("again", channel.trySend(2))
        reply.send(3)
    }
    channel.trySend(1)
    logChannelResult("reply", reply.tryReceive())
}
