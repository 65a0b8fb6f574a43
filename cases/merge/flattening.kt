// needs: core context interception cancellable dispatchers jobs builders job-helpers channels flows channel-flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.merge.flattening

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: merge/flattening/merge-collects-all-at-once
fun mergeCollectsAllAtOnce() {
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    calls("collect") { merge(first.receiveAsFlow(), second.receiveAsFlow()).collect { log("got", it) } }
    runAll()
    second.trySend(2)
    second.close()
    runAll()
    first.trySend(1)
    runAll()
    log("idle")
    first.close()
    runAll()
}

// case: merge/flattening/merge-fails-as-one
fun mergeFailsAsOne() {
    val waits = flow<Int> { try { awaitCancellation() } finally { log("cleanup") } }
    calls("collect") {
        merge(waits, flow<Int> {
            stall()
            throw failure("error")
        }).collect { }
    }
    runAll()
    proceed()
}

// case: merge/flattening/merge-stops-as-one
fun mergeStopsAsOne() {
    val waits = flow<Int> { try { awaitCancellation() } finally { log("cleanup") } }
    calls("first") {
        merge(waits, flow<Int> {
            stall()
            emit(1)
        }).first()
    }
    runAll()
    proceed()
}

// case: merge/flattening/merge-takes-a-buffer-and-a-context
fun mergeTakesABufferAndAContext() {
    val numbers = merge(flow<Int> {
        log("on", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
        emit(2)
        log("emitted")
    }).buffer(0).flowOn(queueDispatcher("other"))
    calls("collect") { numbers.collect { if (it == 1) stall() } }
    runAll()
    log("idle")
    proceed()
}

// case: merge/flattening/merge-of-none
fun mergeOfNone() {
    calls("collect") { merge<Int>().collect { log("got", it) } }
    runAll()
}

// case: merge/flattening/concurrency-is-limited
fun concurrencyIsLimited() {
    val inner = flow<Int> {
        log("begins")
        stall()
    }
    calls("collect") { flowOf(1, 2, 3).flatMapMerge(2) { inner }.collect { } }
    runAll()
    repeat(3) {
        log("release")
        proceed()
    }
}

// case: merge/flattening/concurrency-of-one-is-sequential
fun concurrencyOfOneIsSequential() {
    val inner = flow<Int> {
        emit(1)
        yield()
        emit(2)
    }
    calls("collect") { flowOf(1, 2).flatMapMerge(1) { inner }.collect { log("got", it) } }
    runAll()
    logOutcome("none") { flowOf(1).flatMapMerge(0) { inner } }
}

// case: merge/flattening/inner-failure-ends-the-upstream
fun innerFailureEndsTheUpstream() {
    val upstream = flow<Int> {
        try {
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("collect") {
        upstream.flatMapMerge(2) {
            flow<Int> {
                stall()
                throw failure("error")
            }
        }.collect { }
    }
    runAll()
    proceed()
}

// case: merge/flattening/concat-waits-for-each
fun concatWaitsForEach() {
    val inner = flow<Int> {
        emit(7)
        stall()
    }
    calls("collect") {
        flowOf(1, 2).flatMapConcat {
            log("maps", it)
            inner
        }.collect { log("got", it) }
    }
    runAll()
    log("idle")
    proceed()
    proceed()
}

// case: merge/flattening/flow-on-reaches-the-inner-work
fun flowOnReachesTheInnerWork() {
    val works = flow<Int> {
        log("work", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
    }
    for (each in listOf(flowOf(1).flatMapMerge(2) { works }, flowOf(1).transformLatest { emitAll(works) })) {
        calls("collect") {
            each.flowOn(queueDispatcher("other")).collect {
                log("collector", currentCoroutineContext()[ContinuationInterceptor])
            }
        }
        runAll()
    }
}
