// needs: core context interception dispatchers jobs builders job-helpers channels produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.making

import kcts.*
import kotlin.coroutines.ContinuationInterceptor
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/making/capacity-is-the-channels
fun capacityIsTheChannels() {
    for (capacity in listOf(Channel.RENDEZVOUS, 3, Channel.BUFFERED, Channel.UNLIMITED, Channel.CONFLATED)) {
        val channel = CaseScope(scopeOf()).produce<Int>(capacity = capacity) {
            log("accepted", (1..100).count { trySend(it).isSuccess })
        }
        runAll()
        logChannelResult("first", channel.tryReceive())
    }
}

// case: produce/making/bad-capacity-leaves-no-child
fun badCapacityLeavesNoChild() {
    val parent = Job()
    logOutcome("produce") { CaseScope(scopeOf(parent)).produce<Int>(capacity = -4) { log("body") } }
    parent.complete()
    runAll()
    logJobState("parent", parent)
}

// case: produce/making/inherits-the-context
fun inheritsTheContext() {
    val key = CaseKey()
    CaseScope(element("inherited", key)).produce<Int>(scopeOf()) {
        log("element", coroutineContext[key])
        log("dispatcher", coroutineContext[ContinuationInterceptor])
    }
    log("returned")
    runAll()
}

// case: produce/making/thrown-cancellation-goes-down-only
fun thrownCancellationGoesDownOnly() {
    val parent = Job()
    val channel = CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        launch(start = CoroutineStart.UNDISPATCHED) { logEnding("child") { awaitCancellation() } }
        send(1)
        throw cancellation("stop")
    }
    runAll()
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
    logJobState("parent", parent)
    parent.complete()
}

// case: produce/making/failing-child-closes-the-channel
fun failingChildClosesTheChannel() {
    val parent = SupervisorJob()
    val channel = CaseScope(scopeOf(parent)).produce<Int>(capacity = 1) {
        send(1)
        launch { throw failure("error") }
    }
    runAll()
    repeat(2) { logChannelResult("receive", channel.tryReceive()) }
    parent.complete()
}

// case: produce/making/consume-each-stops-it-after-a-close
fun consumeEachStopsItAfterAClose() {
    val channel = CaseScope(scopeOf()).produce<Int> {
        close()
        logEnding("wait") { awaitCancellation() }
    }
    runAll()
    calls("consume") { channel.consumeEach { log("got", it) } }
    runAll()
}
