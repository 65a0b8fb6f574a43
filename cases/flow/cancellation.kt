// needs: core context dispatchers jobs builders job-helpers flows
package kcts.cases.flow.cancellation

import kcts.*
import kotlinx.coroutines.*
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
