// needs: core context cancellable dispatchers jobs builders job-helpers channels flows channel-flows
package kcts.cases.flow.cancellation

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: flow/cancellation/builder-checks-each-emit
fun builderChecksEachEmit() {
    val numbers = flow<Int> {
        emit(1)
        log("went-on")
        emit(2)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            currentCoroutineContext().cancel()
        }
    }
    runAll()
}

// case: flow/cancellation/flow-of-does-not-check
fun flowOfDoesNotCheck() {
    calls("collect") {
        flowOf(1, 2).map { it }.collect {
            log("got", it)
            currentCoroutineContext().cancel()
        }
    }
    runAll()
}

// case: flow/cancellation/cancellable-adds-the-check
fun cancellableAddsTheCheck() {
    calls("collect") {
        flowOf(1, 2).cancellable().collect {
            log("got", it)
            currentCoroutineContext().cancel()
        }
    }
    runAll()
}

// case: flow/cancellation/waiting-flow-cleans-up
fun waitingFlowCleansUp() {
    val collector = calls("collect") {
        flow<Int> { try { awaitCancellation() } finally { log("cleanup") } }.collect { }
    }
    collector.cancel()
    runAll()
}

// case: flow/cancellation/builder-checks-the-first-emit-and-a-scope
fun builderChecksTheFirstEmitAndAScope() {
    calls("first") {
        flow<Int> {
            currentCoroutineContext().cancel()
            emit(1)
        }.collect { log("got", it) }
    }
    val scoped = flow<Int> {
        coroutineScope {
            emit(1)
            cancel()
            emit(2)
        }
    }
    calls("scope") { scoped.collect { log("got", it) } }
    runAll()
}

private fun cancelDuringTheFirst(kind: String, flow: Flow<Int>) {
    val watched = flow.cancellable().onCompletion { log("cause", it) }
    val collector = calls(kind) {
        watched.collect {
            log("got", it)
            if (it == 1) withContext(NonCancellable) { stall() }
        }
    }
    runAll()
    collector.cancel(cancellation("stop"))
    proceed()
}

// case: flow/cancellation/cancellable-checks-any-upstream
fun cancellableChecksAnyUpstream() {
    val numbers = flowOf(1, 2)
    cancelDuringTheFirst("flow-of", numbers)
    cancelDuringTheFirst("buffer", numbers.buffer(2))
    val channel = Channel<Int>(2)
    channel.trySend(1)
    channel.trySend(2)
    cancelDuringTheFirst("channel", channel.receiveAsFlow())
}

// case: flow/cancellation/cancellable-checks-after-an-operator
fun cancellableChecksAfterAnOperator() {
    val numbers = flow<Int> { emit(1) }.onEach { currentCoroutineContext().cancel() }
    calls("collect") { numbers.cancellable().collect { log("got", it) } }
    runAll()
}
