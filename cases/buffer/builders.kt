// needs: core context interception cancellable dispatchers jobs builders job-helpers channels produce flows channel-flows
package kcts.cases.buffer.builders

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/builders/children-may-send
fun childrenMaySend() {
    val other = queueDispatcher("other")
    val numbers = channelFlow<Int> {
        launch(other) {
            stall()
            send(2)
        }
        send(1)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            log("on", currentCoroutineContext()[ContinuationInterceptor])
        }
    }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/builders/failure-of-a-child
fun failureOfAChild() {
    val numbers = channelFlow<Int> {
        launch {
            stall()
            throw failure("error")
        }
        try { awaitCancellation() } finally { log("cleanup") }
    }
    calls("collect") { numbers.collect { } }
    runAll()
    proceed()
}

// case: buffer/builders/close-with-a-cause
fun closeWithACause() {
    calls("collect") {
        channelFlow<Int> {
            send(1)
            close(failure("cause"))
        }.collect { log("got", it) }
    }
    runAll()
}

// case: buffer/builders/collector-ends-the-producer
fun collectorEndsTheProducer() {
    val numbers = channelFlow<Int> {
        try {
            send(1)
            awaitCancellation()
        } finally {
            withContext(NonCancellable) { stall() }
            log("cleaned")
        }
    }
    calls("fails") { numbers.collect { throw failure("error") } }
    runAll()
    proceed()
    calls("stops") { numbers.first() }
    runAll()
    proceed()
    val collector = calls("waits") { numbers.collect { } }
    runAll()
    collector.cancel()
    runAll()
    proceed()
}

// case: buffer/builders/holds-sixty-four
fun holdsSixtyFour() {
    val numbers = channelFlow<Int> {
        send(0)
        stall()
        repeat(64) { send(1) }
        logChannelResult("full", trySend(2))
    }
    val collector = calls("collect") { numbers.collect { awaitCancellation() } }
    runAll()
    proceed()
    collector.cancel()
    runAll()
}

// case: buffer/builders/callback-flow-waits-for-the-close
fun callbackFlowWaitsForTheClose() {
    val numbers = callbackFlow<Int> {
        launch {
            stall()
            send(1)
            close()
        }
        awaitClose { log("cleanup") }
    }
    calls("collect") { numbers.collect { } }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/builders/callback-flow-cleans-up-on-a-stop
fun callbackFlowCleansUpOnAStop() {
    calls("first") {
        callbackFlow<Int> {
            send(1)
            awaitClose { log("cleanup") }
        }.first()
    }
    runAll()
}

// case: buffer/builders/callback-flow-must-not-return-open
fun callbackFlowMustNotReturnOpen() {
    calls("open") { callbackFlow<Int> { }.collect { } }
    runAll()
    calls("closed") { callbackFlow<Int> { close() }.collect { } }
    runAll()
}

// case: buffer/builders/failure-overtakes-the-buffer
fun failureOvertakesTheBuffer() {
    val numbers = channelFlow<Int> {
        send(1)
        send(2)
        throw failure("error")
    }
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

// case: buffer/builders/block-runs-although-cancelled
fun blockRunsAlthoughCancelled() {
    val collector = calls("collect") { channelFlow<Int> { log("block") }.collect { } }
    collector.cancel()
    runAll()
}

private fun collectToItsEnd(kind: String, flow: Flow<Int>) {
    calls(kind) { flow.collect { } }
    runAll()
}

// case: buffer/builders/callback-flow-keeps-its-check
fun callbackFlowKeepsItsCheck() {
    val open = callbackFlow<Int> { }
    collectToItsEnd("buffer", open.buffer(1))
    collectToItsEnd("flow-on", open.flowOn(queueDispatcher("other")))
    collectToItsEnd("with-a-child", callbackFlow {
        launch(start = CoroutineStart.UNDISPATCHED) { awaitCancellation() }
    })
    collectToItsEnd("throws", callbackFlow { throw failure("error") })
}

// case: buffer/builders/await-close-cleans-up-on-each-end
fun awaitCloseCleansUpOnEachEnd() {
    collectToItsEnd("closed", callbackFlow {
        close(failure("cause"))
        awaitClose { log("cleanup") }
    })
    collectToItsEnd("gives-up", callbackFlow {
        cancel()
        awaitClose { log("cleanup") }
    })
    val collector = calls("waits") { channelFlow<Int> { awaitClose { log("cleanup") } }.collect { } }
    runAll()
    log("idle")
    collector.cancel()
    runAll()
}
