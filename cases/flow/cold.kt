// needs: core context interception cancellable dispatchers jobs builders equality flows channel-flows
package kcts.cases.flow.cold

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/cold/runs-for-each-collector
fun runsForEachCollector() {
    val numbers = flow<Int> {
        log("start")
        emit(1)
        log("between")
        emit(2)
    }
    log("made")
    calls("collect") { repeat(2) { numbers.collect { log("got", it) } } }
}

// case: flow/cold/emit-waits-for-the-collector
fun emitWaitsForTheCollector() {
    val numbers = flow<Int> {
        emit(1)
        log("emitted")
        stall()
        emit(2)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            stall()
        }
    }
    runAll()
    log("idle")
    proceed()
    proceed()
    proceed()
}

// case: flow/cold/collector-fails-the-emit
fun collectorFailsTheEmit() {
    val numbers = flow<Int> {
        try {
            emit(1)
            log("went-on")
        } finally {
            log("cleanup")
        }
    }
    calls("at-once") { numbers.collect { throw failure("error") } }
    calls("later") {
        numbers.collect {
            stall()
            throw failure("error")
        }
    }
    proceed()
}

// case: flow/cold/failure-reaches-the-collector
fun failureReachesTheCollector() {
    calls("collect") {
        flow<Int> {
            emit(1)
            yield()
            throw failure("error")
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/cold/has-the-context-of-the-collector
fun hasTheContextOfTheCollector() {
    val key = CaseKey()
    val numbers = flow<Int> {
        log("element", currentCoroutineContext()[key])
        log("dispatcher", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
    }
    calls("collect", scopeOf() + element("mine", key)) {
        numbers.collect { log("collector", currentCoroutineContext()[key]) }
    }
}

// case: flow/cold/carries-any-value
fun carriesAnyValue() {
    val values = flowOf(null, failure("error"), Unit, touchy()).buffer().map { it }
    calls("collect") { values.collect { log("got", it) } }
    runAll()
}
