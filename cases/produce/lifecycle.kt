// needs: core context cancellable dispatchers jobs builders job-helpers channels produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.lifecycle

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/lifecycle/closes-when-it-completes
fun closesWhenItCompletes() {
    val channel = CaseScope(scopeOf()).produce<Int> {
        send(1)
        log("sent")
    }
    runAll()
    log("idle")
    logChannelResult("receive", channel.tryReceive())
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: produce/lifecycle/waits-for-its-children
fun waitsForItsChildren() {
    val channel = CaseScope(scopeOf()).produce<Int>(capacity = 1) {
        launch {
            stall()
            send(1)
        }
    }
    runAll()
    logChannelResult("receive", channel.tryReceive())
    proceed()
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
}

// case: produce/lifecycle/failure-closes-and-reaches-the-parent
fun failureClosesAndReachesTheParent() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int> { throw failure("error") }
    runAll()
    logChannelResult("receive", channel.tryReceive())
    logJobState("parent", parent)
}

// case: produce/lifecycle/failure-leaves-the-elements
fun failureLeavesTheElements() {
    val channel = CaseScope(scopeOf()).produce<Int>(capacity = 1) {
        send(1)
        throw failure("error")
    }
    runAll()
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
}

// case: produce/lifecycle/failure-after-a-close-is-reported
fun failureAfterACloseIsReported() {
    val channel = CaseScope(scopeOf()).produce<Int> {
        close()
        throw failure("error")
    }
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: produce/lifecycle/cancelled-parent-closes-at-the-end
fun cancelledParentClosesAtTheEnd() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        try { awaitCancellation() } finally { logChannelResult("late", trySend(1)) }
    }
    runAll()
    parent.cancel()
    logChannelResult("receive", channel.tryReceive())
    runAll()
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
}

// case: produce/lifecycle/cancelled-before-its-start
fun cancelledBeforeItsStart() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int> { log("body") }
    parent.cancel()
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: produce/lifecycle/cancelling-the-channel-cancels-it
fun cancellingTheChannelCancelsIt() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        send(1)
        logEnding("wait") { awaitCancellation() }
    }
    runAll()
    channel.cancel()
    runAll()
    logChannelResult("receive", channel.tryReceive())
    logJobState("parent", parent)
    parent.complete()
}

// case: produce/lifecycle/cancelling-its-job-cancels-the-channel
fun cancellingItsJobCancelsTheChannel() {
    val channel = CaseScope(scopeOf()).produce<Int>(capacity = 2) {
        send(1)
        currentCoroutineContext().cancel()
        logChannelResult("late", trySend(2))
    }
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: produce/lifecycle/bad-capacity-is-refused
fun badCapacityIsRefused() {
    logOutcome("produce") { CaseScope(scopeOf()).produce<Int>(capacity = -3) { log("body") } }
    runAll()
}

// case: produce/lifecycle/await-close-returns-after-a-close
fun awaitCloseReturnsAfterAClose() {
    CaseScope(scopeOf()).produce<Int> {
        launch {
            stall()
            close()
        }
        logEnding("await") { awaitClose { log("cleanup") } }
    }
    runAll()
    log("idle")
    proceed()
}

// case: produce/lifecycle/await-close-cleans-up-when-cancelled
fun awaitCloseCleansUpWhenCancelled() {
    val parent = Job()
    CaseScope(scopeOf(parent)).produce<Int> { logEnding("await") { awaitClose { log("cleanup") } } }
    runAll()
    parent.cancel()
    runAll()
}

// case: produce/lifecycle/await-close-only-once
fun awaitCloseOnlyOnce() {
    CaseScope(scopeOf()).produce<Int> {
        close()
        awaitClose { log("first") }
        logEnding("await") { awaitClose { log("second") } }
    }
    runAll()
}

// case: produce/lifecycle/await-close-only-in-the-producer
fun awaitCloseOnlyInTheProducer() {
    CaseScope(scopeOf()).produce<Int> { launch { logEnding("await") { awaitClose { } } } }
    runAll()
}
