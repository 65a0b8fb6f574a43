// needs: core context cancellable dispatchers jobs builders job-helpers channels flows channel-flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.merge.latest

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: merge/latest/cancels-and-waits
fun cancelsAndWaits() {
    val source = Channel<Int>(1)
    val numbers = source.receiveAsFlow().transformLatest {
        log("begins", it)
        if (it == 1) {
            try {
                awaitCancellation()
            } finally {
                withContext(NonCancellable) { stall() }
                log("cleaned")
            }
        }
        emit(it)
    }
    calls("collect") { numbers.collect { log("got", it) } }
    source.trySend(1)
    runAll()
    source.trySend(2)
    runAll()
    log("idle")
    proceed()
    source.close()
    runAll()
}

// case: merge/latest/last-one-runs-to-its-end
fun lastOneRunsToItsEnd() {
    calls("collect") {
        flowOf(1).transformLatest {
            stall()
            emit(it)
        }.collect { log("got", it) }
    }
    runAll()
    log("idle")
    proceed()
}

// case: merge/latest/every-value-begins
fun everyValueBegins() {
    calls("collect") {
        flowOf(1, 2, 3).transformLatest {
            emit(it)
            yield()
            emit(0)
        }.collect { log("got", it) }
    }
    runAll()
}

// case: merge/latest/failure-ends-the-upstream
fun failureEndsTheUpstream() {
    val upstream = flow<Int> {
        try {
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("collect") {
        upstream.transformLatest<Int, Int> {
            stall()
            throw failure("error")
        }.collect { }
    }
    runAll()
    proceed()
}

// case: merge/latest/collect-latest-cancels-the-action
fun collectLatestCancelsTheAction() {
    val source = Channel<Int>(1)
    val collector = calls("collect") {
        source.receiveAsFlow().collectLatest { try { awaitCancellation() } finally { log("ends", it) } }
    }
    source.trySend(1)
    runAll()
    source.trySend(2)
    runAll()
    source.close()
    runAll()
    log("idle")
    collector.cancel()
    runAll()
}

// case: merge/latest/cancelled-work-is-only-skipped
fun cancelledWorkIsOnlySkipped() {
    val stop = cancellation("stop")
    calls("collect") { flowOf(1).transformLatest<Int, Int> { throw stop }.collect { } }
    runAll()
}

private fun sendFour(source: Channel<Int?>) {
    for (value in listOf(1, 1, null, 2)) {
        source.trySend(value)
        runAll()
    }
    source.close()
    runAll()
}

// case: merge/latest/each-value-cancels-the-work-before
fun eachValueCancelsTheWorkBefore() {
    val source = Channel<Int?>(1)
    val work = Job()
    val numbers = source.receiveAsFlow().transformLatest {
        emit(it)
        work.join()
        emit(9)
    }
    calls("collect") { numbers.collect { log("got", it) } }
    sendFour(source)
    work.complete()
    runAll()
}

// case: merge/latest/new-value-spares-what-was-emitted
fun newValueSparesWhatWasEmitted() {
    val source = Channel<Int?>(1)
    val work = Job()
    calls("collect") {
        source.receiveAsFlow().transformLatest { emit(it) }.collect {
            work.join()
            log("got", it)
        }
    }
    sendFour(source)
    work.complete()
    runAll()
}

// case: merge/latest/collect-latest-finishes-only-the-last
fun collectLatestFinishesOnlyTheLast() {
    val source = Channel<Int?>(1)
    val work = Job()
    calls("collect") {
        source.receiveAsFlow().collectLatest {
            log("begins", it)
            work.join()
            log("ends", it)
        }
    }
    sendFour(source)
    work.complete()
    runAll()
}
