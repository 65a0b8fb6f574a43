// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.closing

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/closing/send-is-refused
fun sendIsRefused() {
    val channel = Channel<Int>(1)
    channel.close()
    calls("send") { channel.send(1) }
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/send-gets-the-cause
fun sendGetsTheCause() {
    val channel = Channel<Int>(1)
    channel.close(failure("cause"))
    calls("send") { channel.send(1) }
    runAll()
    logChannelResult("try", channel.trySend(1))
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/full-dropping-channel-refuses
fun fullDroppingChannelRefuses() {
    val channel = Channel<Int>(1, BufferOverflow.DROP_OLDEST)
    channel.trySend(1)
    channel.close(failure("cause"))
    calls("send") { channel.send(2) }
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/elements-come-first
fun elementsComeFirst() {
    val channel = Channel<Int>(2)
    channel.trySend(1)
    channel.close()
    logChannelState("closed", channel)
    calls("first") { channel.receive() }
    logChannelState("drained", channel)
    calls("second") { channel.receive() }
    runAll()
}

// case: channel/closing/receive-gets-the-cause
fun receiveGetsTheCause() {
    val channel = Channel<Int>(2)
    channel.trySend(1)
    channel.close(failure("cause"))
    calls("receive") {
        repeat(2) { logChannelResult("catching", channel.receiveCatching()) }
        channel.receive()
    }
    runAll()
}

// case: channel/closing/wakes-each-receiver
fun wakesEachReceiver() {
    val channel = Channel<Int>()
    calls("a") { channel.receive() }
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        logChannelResult("b", channel.receiveCatching())
    }
    channel.close()
    runAll()
}

// case: channel/closing/wakes-with-the-cause
fun wakesWithTheCause() {
    val channel = Channel<Int>(1)
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        logChannelResult("a", channel.receiveCatching())
    }
    calls("b") { channel.receive() }
    channel.close(failure("cause"))
    runAll()
}

// case: channel/closing/catching-throws-its-own-cancellation
fun catchingThrowsItsOwnCancellation() {
    val channel = Channel<Int>()
    val receiver = calls("receive") { logChannelResult("catching", channel.receiveCatching()) }
    receiver.cancel()
    runAll()
}

// case: channel/closing/waiting-sender-goes-on
fun waitingSenderGoesOn() {
    val channel = Channel<Int>()
    calls("send") { channel.send(1) }
    channel.close()
    runAll()
    logChannelState("closed", channel)
    logChannelResult("receive", channel.tryReceive())
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/last-sender-leaves
fun lastSenderLeaves() {
    val channel = Channel<Int>()
    val sender = calls("send") { channel.send(1) }
    channel.close()
    sender.cancel()
    runAll()
    logChannelState("state", channel)
}

// case: channel/closing/first-cause-counts
fun firstCauseCounts() {
    val channel = Channel<Int>()
    log("close", channel.close(failure("first")))
    log("close", channel.close(failure("second")))
    channel.cancel()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/no-cause-counts-too
fun noCauseCountsToo() {
    val channel = Channel<Int>(1)
    channel.trySend(1)
    channel.close()
    log("close", channel.close(failure("late")))
    channel.cancel()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/cancel-empties
fun cancelEmpties() {
    val channel = Channel<Int>(2)
    channel.trySend(1)
    channel.cancel()
    logChannelState("state", channel)
    calls("receive") { channel.receive() }
    runAll()
    calls("send") { channel.send(2) }
    runAll()
    log("close", channel.close())
}

// case: channel/closing/cancel-ends-each-sender
fun cancelEndsEachSender() {
    val channel = Channel<Int>(1)
    calls("a") {
        channel.send(1)
        channel.send(2)
    }
    calls("b") { channel.send(3) }
    channel.cancel()
    runAll()
}

// case: channel/closing/cancel-ends-a-receiver
fun cancelEndsAReceiver() {
    val channel = Channel<Int>()
    calls("receive") { channel.receive() }
    channel.cancel()
    runAll()
}

// case: channel/closing/cancel-after-close-ends-a-sender
fun cancelAfterCloseEndsASender() {
    val channel = Channel<Int>()
    calls("send") { channel.send(1) }
    channel.close(failure("cause"))
    channel.cancel()
    runAll()
}

// case: channel/closing/handler-sees-the-end
fun handlerSeesTheEnd() {
    val channel = Channel<Int>(1)
    channel.invokeOnClose {
        log("handler", it)
        logChannelResult("receive", channel.tryReceive())
        logEnding("again") { channel.close() }
    }
    log("close", channel.close(failure("cause")))
    channel.cancel()
}

// case: channel/closing/handler-does-not-wait-for-the-elements
fun handlerDoesNotWaitForTheElements() {
    val channel = Channel<Int>(1)
    channel.invokeOnClose { log("handler", it) }
    channel.trySend(1)
    channel.close()
    logChannelResult("receive", channel.tryReceive())
}

// case: channel/closing/handler-gets-the-cancellation
fun handlerGetsTheCancellation() {
    val channel = Channel<Int>(1)
    channel.invokeOnClose {
        log("handler", it)
        logChannelResult("receive", channel.tryReceive())
    }
    channel.trySend(1)
    channel.cancel(cancellation("stop"))
}

// case: channel/closing/handler-throws-to-the-closer
fun handlerThrowsToTheCloser() {
    val channel = Channel<Int>()
    calls("receive") { channel.receive() }
    channel.invokeOnClose { throw failure("error") }
    logEnding("close") { channel.close(failure("cause")) }
    runAll()
}

// case: channel/closing/late-handler-runs-at-once
fun lateHandlerRunsAtOnce() {
    val channel = Channel<Int>()
    channel.close(failure("cause"))
    logOutcome("register") { channel.invokeOnClose { log("handler", it) } }
    logOutcome("register") { channel.invokeOnClose { log("second", it) } }
}

// case: channel/closing/second-handler-is-refused
fun secondHandlerIsRefused() {
    val channel = Channel<Int>()
    channel.invokeOnClose { logCause("first", it) }
    logOutcome("register") { channel.invokeOnClose { log("second", it) } }
    channel.cancel()
}
