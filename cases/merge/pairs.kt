// needs: core context cancellable dispatchers jobs builders job-helpers channels flows channel-flows merged-flows
package kcts.cases.merge.pairs

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: merge/pairs/zip-pairs-in-order
fun zipPairsInOrder() {
    val pairs = flow<Int> {
        emit(1)
        yield()
        emit(2)
    }.zip(flow<Int> {
        emit(10)
        emit(20)
    }) { a, b ->
        yield()
        a + b
    }
    calls("collect") { pairs.collect { log("got", it) } }
    runAll()
}

// case: merge/pairs/zip-ends-with-the-first
fun zipEndsWithTheFirst() {
    val endless = flow<Int> {
        try {
            emit(10)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("collect") {
        flow<Int> {
            emit(1)
            stall()
        }.zip(endless) { a, b -> a + b }.collect { log("got", it) }
    }
    runAll()
    proceed()
}

// case: merge/pairs/zip-ends-with-the-second
fun zipEndsWithTheSecond() {
    val endless = flow<Int> {
        try {
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("collect") {
        endless.zip(flow<Int> {
            emit(10)
            stall()
        }) { a, b -> a + b }.collect { log("got", it) }
    }
    runAll()
    proceed()
}

// case: merge/pairs/zip-finishes-its-last-pair
fun zipFinishesItsLastPair() {
    calls("collect") {
        flowOf(1, 2).zip(flowOf(10)) { a, b -> a + b }.collect {
            stall()
            log("got", it)
        }
    }
    runAll()
    proceed()
}

// case: merge/pairs/zip-fails-as-one
fun zipFailsAsOne() {
    val waits = flow<Int> { try { awaitCancellation() } finally { log("cleanup") } }
    val fails = flow<Int> {
        stall()
        throw failure("error")
    }
    calls("first") { fails.zip(waits) { a, b -> a + b }.collect { } }
    runAll()
    proceed()
    calls("second") { waits.zip(fails) { a, b -> a + b }.collect { } }
    runAll()
    proceed()
    val collector = calls("both") { waits.zip(waits) { a, b -> a + b }.collect { } }
    runAll()
    collector.cancel()
    runAll()
}

// case: merge/pairs/zip-keeps-the-context
fun zipKeepsTheContext() {
    val pairs = flowOf(1).zip(flowOf(null)) { a, b ->
        log("second", b)
        a
    }
    calls("collect") { flow<Int> { pairs.collect { emit(it) } }.collect { log("got", it) } }
    runAll()
}

// case: merge/pairs/combine-takes-the-latest
fun combineTakesTheLatest() {
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    calls("collect") {
        first.receiveAsFlow().combine(second.receiveAsFlow()) { a, b -> a + b }.collect { log("got", it) }
    }
    first.trySend(1)
    runAll()
    first.trySend(2)
    runAll()
    second.trySend(10)
    runAll()
    first.trySend(3)
    runAll()
    first.close()
    runAll()
    second.trySend(20)
    runAll()
    second.close()
    runAll()
}

// case: merge/pairs/combine-with-an-empty-flow
fun combineWithAnEmptyFlow() {
    calls("collect") { flowOf<Int>().combine(flowOf(1, 2)) { a, b -> a + b }.collect { log("got", it) } }
    runAll()
}

// case: merge/pairs/combine-fails-as-one
fun combineFailsAsOne() {
    val waits = flow<Int> {
        try {
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("upstream") {
        waits.combine(flow<Int> {
            stall()
            throw failure("error")
        }) { a, b -> a + b }.collect { }
    }
    runAll()
    proceed()
    calls("stops") {
        waits.combine(flow<Int> {
            stall()
            emit(10)
        }) { a, b -> a + b }.first()
    }
    runAll()
    proceed()
}

// case: merge/pairs/cancelled-flow-cancels-combine
fun cancelledFlowCancelsCombine() {
    val stop = cancellation("stop")
    calls("collect") { flowOf(1).combine(flow<Int> { throw stop }) { a, b -> a + b }.collect { } }
    runAll()
}

// case: merge/pairs/combine-takes-turns
fun combineTakesTurns() {
    calls("collect") { flowOf(1, 2, 3).combine(flowOf(10, 20)) { a, b -> a + b }.collect { log("got", it) } }
    runAll()
}

// case: merge/pairs/zip-ends-with-an-empty-flow
fun zipEndsWithAnEmptyFlow() {
    val waits = flow<Int> {
        try {
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val empty = flow<Int> { stall() }
    calls("first") { empty.zip(waits) { a, _ -> log("got", a) }.collect { log("got", it) } }
    runAll()
    proceed()
    calls("second") { waits.zip(empty) { a, _ -> log("got", a) }.collect { log("got", it) } }
    runAll()
    proceed()
}

// case: merge/pairs/zip-ends-while-a-value-waits
fun zipEndsWhileAValueWaits() {
    val empty = flow<Int> { stall() }
    calls("first") { empty.zip(flowOf(1)) { a, _ -> log("got", a) }.collect { log("got", it) } }
    runAll()
    proceed()
    calls("second") { flowOf(1).zip(empty) { a, _ -> log("got", a) }.collect { log("got", it) } }
    runAll()
    proceed()
}

// case: merge/pairs/combine-answers-each-emission
fun combineAnswersEachEmission() {
    val first = Channel<Int>(1)
    val second = Channel<Int?>(1)
    val pairs = first.receiveAsFlow().combine(second.receiveAsFlow()) { a, b ->
        log("second", b)
        a
    }
    calls("collect") { pairs.collect { log("got", it) } }
    second.trySend(null)
    second.close()
    runAll()
    repeat(2) {
        first.trySend(1)
        runAll()
    }
    first.close()
    runAll()
}

// case: merge/pairs/combine-catches-up-with-the-latest
fun combineCatchesUpWithTheLatest() {
    val busy = Job()
    val work = Job()
    val first = flow<Int> {
        emit(1)
        busy.join()
        repeat(5) { emit(2) }
        emit(3)
    }
    val second = flow<Int> {
        emit(10)
        busy.join()
        emit(20)
        emit(30)
    }
    calls("collect") {
        first.combine(second) { a, b -> a + b }.collect {
            work.join()
            if (it == 33) log("got", it)
        }
    }
    runAll()
    busy.complete()
    runAll()
    work.complete()
    runAll()
}
