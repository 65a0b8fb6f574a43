// needs: core context cancellable dispatchers jobs builders flows merged-flows
package kcts.cases.flow.operators

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/operators/transform-emits-freely
fun transformEmitsFreely() {
    val numbers = flowOf(1, 2).transform {
        if (it == 2) {
            emit(it)
            stall()
            emit(3)
        }
    }
    calls("collect") { numbers.collect { log("got", it) } }
    proceed()
}

// case: flow/operators/one-value-at-a-time
fun oneValueAtATime() {
    val numbers = flowOf(1, 2, 3).onEach { log("each", it) }.filter {
        yield()
        it != 2
    }.map {
        yield()
        it + 10
    }
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

// case: flow/operators/failure-in-an-operator
fun failureInAnOperator() {
    val numbers = flow<Int> { try { emit(1) } finally { log("cleanup") } }
    calls("map") { numbers.map { throw failure("error") }.collect { } }
    calls("filter") { numbers.filter { throw failure("error") }.collect { } }
    calls("each") { numbers.onEach { throw failure("error") }.collect { log("got", it) } }
    calls("while") { numbers.takeWhile { throw failure("error") }.collect { } }
}

// case: flow/operators/take-stops-at-its-last-value
fun takeStopsAtItsLastValue() {
    val numbers = flow<Int> {
        emit(1)
        logEnding("last") { emit(2) }
    }.take(2)
    calls("collect") {
        repeat(2) {
            numbers.collect {
                log("got", it)
                yield()
            }
        }
    }
    runAll()
}

// case: flow/operators/take-of-a-shorter-flow
fun takeOfAShorterFlow() {
    calls("collect") { flowOf(1).take(2).collect { log("got", it) } }
    logOutcome("none") { flowOf(1).take(0) }
}

// case: flow/operators/take-while-drops-the-refused-value
fun takeWhileDropsTheRefusedValue() {
    val numbers = flow<Int> {
        try {
            emit(1)
            emit(2)
            log("went-on")
        } finally {
            log("cleanup")
        }
    }
    calls("collect") {
        numbers.takeWhile {
            yield()
            it != 2
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/operators/first-stops-the-flow
fun firstStopsTheFlow() {
    val numbers = flow<Int> {
        try {
            emit(1)
            emit(2)
            log("went-on")
        } finally {
            log("cleanup")
        }
    }
    calls("first") { numbers.first() }
    calls("matching") {
        numbers.first {
            yield()
            it == 2
        }
    }
    runAll()
    calls("null") { flowOf(null, 1).first() }
}

// case: flow/operators/first-of-none
fun firstOfNone() {
    calls("first") { flowOf(1).first { it == 2 } }
}

// case: flow/operators/outer-stop-passes-an-inner-one
fun outerStopPassesAnInnerOne() {
    val numbers = flow<Int> {
        flowOf(1, 2).take(2).collect { emit(it) }
        log("went-on")
    }
    calls("collect") { numbers.take(1).collect { log("got", it) } }
}

// case: flow/operators/same-operator-nested
fun sameOperatorNested() {
    val inner = flowOf(1, 2).take(1)
    calls("collect") {
        flow<Int> {
            inner.collect { emit(it) }
            log("went-on")
            inner.collect { emit(it) }
        }.take(2).collect { log("got", it) }
    }
}

// case: flow/operators/stop-survives-an-inner-stop
fun stopSurvivesAnInnerStop() {
    val numbers = flow<Int> {
        flowOf(1, 2).take(1).collect { emit(it) }
        log("went-on")
        emit(3)
    }
    calls("first") { numbers.first() }
    calls("take") { flowOf(1).take(1).onCompletion { emit(2) }.take(1).collect { log("got", it) } }
}

// case: flow/operators/outer-stop-reaches-on-completion
fun outerStopReachesOnCompletion() {
    calls("take") { flowOf(1, 2, 3).take(2).onCompletion { logCause("cause", it) }.take(1).collect { } }
    calls("first") { flowOf(1, 2, 3).take(9).onCompletion { emit(4) }.first() }
    calls("zip") {
        flowOf(1, 2).zip(flowOf(10, 20)) { a, b -> a + b }.onCompletion { logCause("cause", it) }.first()
    }
    runAll()
}

// case: flow/operators/stop-survives-in-zip
fun stopSurvivesInZip() {
    val pairs = flowOf(1, 2).zip(flowOf(10)) { a, b -> a + b }
    calls("collect") {
        flow<Int> {
            pairs.collect { emit(it) }
            log("went-on")
        }.take(1).collect { log("got", it) }
    }
    runAll()
}

// case: flow/operators/cleanup-failure-beats-the-stop
fun cleanupFailureBeatsTheStop() {
    val numbers = flow<Int> { try { emit(1) } finally { throw failure("error") } }
    calls("take") { numbers.take(1).collect { log("got", it) } }
    calls("first") { numbers.first() }
}

// case: flow/operators/stop-does-not-hide-a-cancellation
fun stopDoesNotHideACancellation() {
    val numbers = flow<Int> { try { emit(1) } finally { currentCoroutineContext().cancel() } }
    calls("first") { numbers.first() }
    runAll()
}
