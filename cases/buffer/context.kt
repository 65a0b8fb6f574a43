// needs: core context interception cancellable dispatchers jobs builders job-helpers flows channel-flows
package kcts.cases.buffer.context

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/context/changes-only-the-upstream
fun changesOnlyTheUpstream() {
    val numbers = flow<Int> {
        log("upstream", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
    }.flowOn(queueDispatcher("other")).onEach {
        log("each", currentCoroutineContext()[ContinuationInterceptor])
    }
    calls("collect") { numbers.collect { log("collector", currentCoroutineContext()[ContinuationInterceptor]) } }
    runAll()
}

// case: buffer/context/same-dispatcher-needs-no-channel
fun sameDispatcherNeedsNoChannel() {
    val key = CaseKey()
    val numbers = flow<Int> {
        log("upstream", currentCoroutineContext()[key])
        emit(1)
        log("emitted")
    }.flowOn(element("extra", key))
    calls("collect") {
        numbers.collect {
            log("collector", currentCoroutineContext()[key])
            stall()
        }
    }
    runAll()
    log("idle")
    proceed()
}

// case: buffer/context/another-dispatcher-gets-a-buffer
fun anotherDispatcherGetsABuffer() {
    val numbers = flow<Int> {
        emit(1)
        emit(2)
        emit(3)
        log("emitted")
    }.flowOn(queueDispatcher("other"))
    val collector = calls("collect") { numbers.collect { awaitCancellation() } }
    runAll()
    collector.cancel()
    runAll()
}

// case: buffer/context/nearest-context-wins
fun nearestContextWins() {
    val first = CaseKey()
    val second = CaseKey()
    val numbers = flow<Int> {
        log("first", currentCoroutineContext()[first])
        log("second", currentCoroutineContext()[second])
        log("on", currentCoroutineContext()[ContinuationInterceptor])
    }.flowOn(element("near", first) + queueDispatcher("near-queue")).flowOn(element("far", first) + element("other", second) + queueDispatcher("far-queue"))
    calls("collect") { numbers.collect { } }
    runAll()
}

// case: buffer/context/job-is-refused
fun jobIsRefused() {
    val job = Job()
    logOutcome("flow-on") { flowOf(1).flowOn(job) }
    job.complete()
}

// case: buffer/context/empty-context-changes-nothing
fun emptyContextChangesNothing() {
    val numbers = flow<Int> {
        emit(1)
        log("emitted")
    }.flowOn(EmptyCoroutineContext)
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

// case: buffer/context/failures-cross-it
fun failuresCrossIt() {
    val other = queueDispatcher("other")
    calls("upstream") { flow<Int> { throw failure("first") }.flowOn(other).collect { } }
    runAll()
    val numbers = flow<Int> {
        try {
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup", currentCoroutineContext()[ContinuationInterceptor])
        }
    }.flowOn(other)
    calls("downstream") { numbers.collect { throw failure("second") } }
    runAll()
}

// case: buffer/context/refusing-dispatcher-fails-the-collector
fun refusingDispatcherFailsTheCollector() {
    calls("collect", Dispatchers.Unconfined) { flowOf(1).flowOn(refusingDispatcher()).collect { log("got", it) } }
}
