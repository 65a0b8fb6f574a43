// needs: core context dispatchers jobs builders equality channels
package kcts.cases.channel.capacity

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/capacity/rendezvous-sender-waits
fun rendezvousSenderWaits() {
    val channel = Channel<Int>()
    calls("send") { channel.send(1) }
    runAll()
    log("idle")
    calls("receive") { channel.receive() }
    runAll()
}

// case: channel/capacity/rendezvous-receiver-waits
fun rendezvousReceiverWaits() {
    val channel = Channel<Int>()
    calls("receive") { channel.receive() }
    runAll()
    log("idle")
    calls("send") { channel.send(1) }
    runAll()
}

// case: channel/capacity/buffered-waits-when-full
fun bufferedWaitsWhenFull() {
    val channel = Channel<Int>(2)
    calls("send") {
        channel.send(1)
        channel.send(2)
        log("buffered")
        channel.send(3)
    }
    runAll()
    log("idle")
    logChannelResult("first", channel.tryReceive())
    runAll()
    logChannelResult("full", channel.trySend(4))
    repeat(3) { logChannelResult("rest", channel.tryReceive()) }
}

// case: channel/capacity/waiting-receiver-takes-no-room
fun waitingReceiverTakesNoRoom() {
    val channel = Channel<Int>(1)
    calls("receive") { channel.receive() }
    logChannelResult("send", channel.trySend(1))
    logChannelResult("send", channel.trySend(2))
    logChannelResult("send", channel.trySend(3))
    runAll()
}

// case: channel/capacity/unlimited-never-waits
fun unlimitedNeverWaits() {
    val channel = Channel<Int>(Channel.UNLIMITED)
    calls("send") {
        channel.send(1)
        repeat(200) { channel.send(2) }
        channel.send(3)
    }
    calls("receive") {
        logEnding("first") { channel.receive() }
        repeat(200) { channel.receive() }
        channel.receive()
    }
}

// case: channel/capacity/order-survives-growth
fun orderSurvivesGrowth() {
    val channel = Channel<Int>(Channel.UNLIMITED)
    calls("turn") {
        repeat(3) {
            channel.send(0)
            channel.receive()
        }
    }
    calls("send") {
        channel.send(1)
        channel.send(2)
        repeat(31) { channel.send(3) }
        channel.send(4)
    }
    calls("receive") {
        repeat(2) { logEnding("got") { channel.receive() } }
        repeat(31) { channel.receive() }
        channel.receive()
    }
}

// case: channel/capacity/conflated-keeps-the-last
fun conflatedKeepsTheLast() {
    val channel = Channel<Int>(Channel.CONFLATED)
    calls("send") {
        channel.send(1)
        channel.send(2)
        channel.send(3)
    }
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
}

// case: channel/capacity/conflated-serves-a-waiting-receiver
fun conflatedServesAWaitingReceiver() {
    val channel = Channel<Int>(Channel.CONFLATED)
    calls("receive") { channel.receive() }
    calls("send") {
        channel.send(1)
        channel.send(2)
        channel.send(3)
    }
    runAll()
    logChannelResult("left", channel.tryReceive())
}

// case: channel/capacity/drops-the-oldest
fun dropsTheOldest() {
    val channel = Channel<Int>(2, BufferOverflow.DROP_OLDEST)
    calls("send") {
        channel.send(1)
        channel.send(2)
        channel.send(3)
    }
    logChannelResult("try", channel.trySend(4))
    repeat(3) { logChannelResult("receive", channel.tryReceive()) }
}

// case: channel/capacity/drops-the-latest
fun dropsTheLatest() {
    val channel = Channel<Int>(2, BufferOverflow.DROP_LATEST)
    calls("send") {
        channel.send(1)
        channel.send(2)
        channel.send(3)
    }
    logChannelResult("try", channel.trySend(4))
    repeat(3) { logChannelResult("receive", channel.tryReceive()) }
}

// case: channel/capacity/dropping-needs-one-place
fun droppingNeedsOnePlace() {
    val rendezvous = Channel<Int>(Channel.RENDEZVOUS, BufferOverflow.DROP_LATEST)
    val buffered = Channel<Int>(Channel.BUFFERED, BufferOverflow.DROP_OLDEST)
    calls("send") {
        rendezvous.send(1)
        rendezvous.send(2)
        buffered.send(1)
        buffered.send(2)
    }
    repeat(2) { logChannelResult("rendezvous", rendezvous.tryReceive()) }
    repeat(2) { logChannelResult("buffered", buffered.tryReceive()) }
}

// case: channel/capacity/unlimited-drops-nothing
fun unlimitedDropsNothing() {
    val channel = Channel<Int>(Channel.UNLIMITED, BufferOverflow.DROP_OLDEST)
    calls("send") {
        channel.send(1)
        repeat(100) { channel.send(2) }
    }
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/capacity/negative-is-refused
fun negativeIsRefused() {
    logOutcome("channel") { Channel<Int>(-3) }
}

// case: channel/capacity/conflated-takes-no-policy
fun conflatedTakesNoPolicy() {
    logOutcome("channel") { Channel<Int>(Channel.CONFLATED, BufferOverflow.DROP_LATEST) }
}

// case: channel/capacity/default-is-sixty-four
fun defaultIsSixtyFour() {
    val channel = Channel<Int>(Channel.BUFFERED)
    calls("send") { repeat(64) { channel.send(1) } }
    logChannelResult("full", channel.trySend(2))
}

// case: channel/capacity/carries-any-value
fun carriesAnyValue() {
    val channel = Channel<Any?>(Channel.UNLIMITED)
    val error = failure("error")
    val touchy = touchy()
    calls("send") {
        channel.send(null)
        channel.send(error)
        channel.send(Unit)
        channel.send(touchy)
    }
    calls("receive") {
        repeat(2) {
            logEnding("plain") { channel.receive() }
            logChannelResult("catching", channel.receiveCatching())
        }
    }
}

// case: channel/capacity/hands-over-any-value
fun handsOverAnyValue() {
    val channel = Channel<Any?>()
    calls("plain") { channel.receive() }
    calls("second") { logChannelResult("catching", channel.receiveCatching()) }
    channel.trySend(failure("error"))
    runAll()
    channel.trySend(null)
    runAll()
}
