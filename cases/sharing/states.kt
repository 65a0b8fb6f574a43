// needs: core context interception cancellable dispatchers jobs builders lists job-helpers flows channel-flows shared-flows state-flows sharing
package kcts.cases.sharing.states

import kcts.*
import kcts.cases.sharing.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: sharing/states/conflates-and-never-holds-the-upstream
fun conflatesAndNeverHoldsTheUpstream() {
    for (policy in Policy.values()) {
        val job = Job()
        val hold = Job()
        val upstream = flow<Int?> {
            stall()
            emit(null)
            stall()
            emit(1)
            stall()
            repeat(100) { emit(2) }
            emit(3)
            log("emitted")
        }
        val state = upstream.buffer(0).stateIn(CaseScope(scopeOf(job)), beginPolicy(policy), null)
        calls("collect") {
            state.take(3).collect {
                log("got", it)
                if (it == 1) hold.join()
            }
        }
        runAll()
        repeat(3) { proceed() }
        logList("cache", state.replayCache)
        cancelAndRun(hold)
        cancelAndRun(job)
    }
}

private fun stateOf(upstream: Flow<Int?>, job: Job): StateFlow<Int?> {
    var state: StateFlow<Int?>? = null
    val caller = CaseScope(scopeOf()).launch { state = upstream.stateIn(CaseScope(scopeOf(job) + queueDispatcher("own"))) }
    runAll()
    logJobState("caller", caller)
    return state!!
}

// case: sharing/states/awaited-one-follows-the-scope
fun awaitedOneFollowsTheScope() {
    val job = Job()
    val upstream = flow<Int?> {
        try {
            log("on", currentCoroutineContext()[ContinuationInterceptor])
            emit(null)
            stall()
            emit(1)
            emit(2)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val state = stateOf(upstream, job)
    log("value", state.value)
    cancelAndRun(subscribeTo(state))
    proceed()
    log("value", state.value)
    val subscriber = subscribeTo(state)
    cancelAndRun(job)
    logJobState("subscriber", subscriber)
    cancelAndRun(subscriber)
}

// case: sharing/states/awaited-one-fails-later
fun awaitedOneFailsLater() {
    val job = Job()
    val upstream = flow<Int?> {
        log("on", currentCoroutineContext()[ContinuationInterceptor])
        emit(1)
        stall()
        throw failure("error")
    }
    val state = stateOf(upstream.flowOn(queueDispatcher("other")), job)
    val subscriber = subscribeTo(state)
    proceed()
    logJobState("scope", job)
    logJobState("subscriber", subscriber)
    log("value", state.value)
    cancelAndRun(subscriber)
}

// case: sharing/states/awaited-one-outlasts-its-upstream
fun awaitedOneOutlastsItsUpstream() {
    val job = Job()
    val state = stateOf(flowOf(1, 2), job)
    val subscriber = subscribeTo(state)
    logJobState("subscriber", subscriber)
    log("value", state.value)
    cancelAndRun(subscriber)
    cancelAndRun(job)
}

private fun endsLateWithoutAValue(upstreamEnds: Boolean) {
    val job = Job()
    calls("state") { flow<Int> { stall() }.stateIn(CaseScope(scopeOf(job))).collect { log("got") } }
    runAll()
    log("waits")
    if (upstreamEnds) proceed()
    cancelAndRun(job)
}

// case: sharing/states/upstream-ends-during-the-wait
fun upstreamEndsDuringTheWait() = endsLateWithoutAValue(true)

// case: sharing/states/scope-is-cancelled-during-the-wait
fun scopeIsCancelledDuringTheWait() = endsLateWithoutAValue(false)
