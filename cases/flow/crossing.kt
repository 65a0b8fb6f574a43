// needs: core exceptions context dispatchers jobs builders flows
package kcts.cases.flow.crossing

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/crossing/stop-passes-through-the-upstream-of-first
fun stopPassesThroughTheUpstreamOfFirst() {
    val searches = flow<Int> {
        val collector = this
        logEnding("first") { flow<Int> { collector.emit(1) }.first() }
    }
    calls("collect") { searches.take(1).collect { log("got", it) } }
}

// case: flow/crossing/stop-does-not-hide-a-cancellation
fun stopDoesNotHideACancellation() {
    calls("first") {
        flowOf(1).first {
            currentCoroutineContext().cancel()
            true
        }
    }
    calls("take-while") {
        flowOf(1).takeWhile {
            currentCoroutineContext().cancel()
            false
        }.collect { log("got") }
    }
}

// case: flow/crossing/failure-suppresses-a-cancelled-cleanup
fun failureSuppressesACancelledCleanup() {
    val error = failure("error")
    val upstream = flow<Int> {
        try {
            emit(1)
        } finally {
            throw cancellation("stop")
        }
    }
    calls("collect") { upstream.catch { log("caught") }.collect { throw error } }
    log("suppressed", error.suppressedExceptions.firstOrNull())
}
