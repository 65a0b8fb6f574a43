// needs: core context interception cancellable dispatchers jobs builders job-helpers channels flows channel-flows shared-flows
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

private fun collectWithElements(kind: String, build: (Flow<Int>, CoroutineContext) -> Flow<Int>) {
    val key = CaseKey()
    val otherKey = CaseKey()
    val scope = scopeOf() + element("outer", key) + element("kept", otherKey)
    val upstream = flowOf(1).onStart {
        yield()
        log("upstream", currentCoroutineContext()[key])
        log("upstream", currentCoroutineContext()[otherKey])
    }
    val flow = build(upstream, element("inner", key))
    calls(kind, scope) { flow.collect { log("collector", currentCoroutineContext()[key]) } }
    runAll()
}

// case: buffer/context/adds-to-the-context-of-the-collector
fun addsToTheContextOfTheCollector() {
    collectWithElements("in-place") { flow, inner -> flow.flowOn(inner) }
    collectWithElements("dispatcher") { flow, inner -> flow.flowOn(inner + queueDispatcher("other")) }
    collectWithElements("buffer") { flow, inner -> flow.flowOn(inner).conflate() }
    collectWithElements("channel-flow") { flow, inner -> channelFlow { flow.collect { send(it) } }.flowOn(inner) }
}

// case: buffer/context/each-stretch-has-its-own
fun eachStretchHasItsOwn() {
    val source = flow<Int> {
        log("source", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
    }
    source.flowOn(queueDispatcher("near"))
        .onEach { log("between", currentCoroutineContext()[ContinuationInterceptor]) }
        .flowOn(queueDispatcher("far"))
        .produceIn(CaseScope(scopeOf()))
    runAll()
    source.produceIn(CaseScope(scopeOf()))
    runAll()
}

// case: buffer/context/cancelled-collector-is-not-resumed
fun cancelledCollectorIsNotResumed() {
    val parent = Job()
    val numbers = flow<Int> {
        stall()
        emit(1)
        parent.cancel()
    }.flowOn(queueDispatcher("other"))
    calls("collect", scopeOf(parent)) { numbers.collect { log("got", it) } }
    runAll()
    proceed()
}

// case: buffer/context/job-is-refused-on-any-flow
fun jobIsRefusedOnAnyFlow() {
    val shared: Flow<Int> = MutableSharedFlow()
    logOutcome("among-others") { flowOf(1).flowOn(NonCancellable + element("extra", CaseKey())) }
    logOutcome("fused") { flowOf(1).conflate().flowOn(NonCancellable) }
    logOutcome("shared") { shared.flowOn(NonCancellable) }
}
