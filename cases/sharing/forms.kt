// needs: core context cancellable dispatchers jobs builders equality lists channels flows channel-flows shared-flows state-flows sharing
package kcts.cases.sharing.forms

import kcts.*
import kcts.cases.sharing.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.*

private fun shareIn(upstream: Flow<Any?>, scope: CoroutineContext): SharedFlow<Any?> =
    upstream.shareIn(CaseScope(scope), SharingStarted.Eagerly, 1).also { runAll() }

private fun stateIn(upstream: Flow<Any?>, scope: CoroutineContext): SharedFlow<Any?> =
    upstream.stateIn(CaseScope(scope), SharingStarted.Eagerly, null).also { runAll() }

private fun awaitedState(upstream: Flow<Any?>, scope: CoroutineContext): SharedFlow<Any?> {
    var state: SharedFlow<Any?>? = null
    CaseScope(scopeOf()).launch { state = upstream.stateIn(CaseScope(scope)) }
    runAll()
    return state!!
}

private fun keepsFlowOn(share: (Flow<Any?>, CoroutineContext) -> SharedFlow<Any?>) {
    val key = CaseKey()
    val given = element("given", key)
    val source = flow {
        log("with", currentCoroutineContext()[key])
        emit(1)
        try {
            Job().join()
        } finally {
            log("cleanup")
        }
    }
    val upstreams = listOf(
        source.flowOn(given),
        source.flowOn(given).buffer(2),
        source.flowOn(given).conflate(),
        source.buffer(0).flowOn(given),
        channelFlow { source.collect { send(it) } }.flowOn(given),
    )
    for (upstream in upstreams) {
        val job = Job()
        logList("cache", share(upstream, scopeOf(job) + element("of-the-scope", key)).replayCache)
        cancelAndRun(job)
    }
}

private fun followsAHotFlowOnlyInItsScope(share: (Flow<Any?>, CoroutineContext) -> SharedFlow<Any?>) {
    for (source in listOf(MutableSharedFlow<Int?>(1, 0, BufferOverflow.DROP_OLDEST), MutableStateFlow<Int?>(null))) {
        val job = Job()
        source.tryEmit(1)
        val hot = share(source, scopeOf(job))
        source.tryEmit(2)
        runAll()
        cancelAndRun(job)
        source.tryEmit(3)
        runAll()
        logList("cache", hot.replayCache)
    }
}

private fun meetsAnEqualValue(share: (Flow<Any?>, CoroutineContext) -> SharedFlow<Any?>) {
    var hasArrived = false
    val first = named("first", Equatable { hasArrived })
    val source = flow {
        emit(first)
        stall()
        emit(named("second", liar()))
    }
    for (upstream in listOf(source, source.conflate())) {
        val job = Job()
        hasArrived = false
        val hot = share(upstream, scopeOf(job))
        hasArrived = true
        proceed()
        logList("cache", hot.replayCache)
        cancelAndRun(job)
    }
}

// case: sharing/forms/share-in-keeps-flow-on
fun shareInKeepsFlowOn() = keepsFlowOn(::shareIn)

// case: sharing/forms/state-in-keeps-flow-on
fun stateInKeepsFlowOn() = keepsFlowOn(::stateIn)

// case: sharing/forms/awaited-state-keeps-flow-on
fun awaitedStateKeepsFlowOn() = keepsFlowOn(::awaitedState)

// case: sharing/forms/share-in-of-a-hot-flow
fun shareInOfAHotFlow() = followsAHotFlowOnlyInItsScope(::shareIn)

// case: sharing/forms/state-in-of-a-hot-flow
fun stateInOfAHotFlow() = followsAHotFlowOnlyInItsScope(::stateIn)

// case: sharing/forms/awaited-state-of-a-hot-flow
fun awaitedStateOfAHotFlow() = followsAHotFlowOnlyInItsScope(::awaitedState)

// case: sharing/forms/share-in-takes-an-equal-value
fun shareInTakesAnEqualValue() = meetsAnEqualValue(::shareIn)

// case: sharing/forms/state-in-ignores-an-equal-value
fun stateInIgnoresAnEqualValue() = meetsAnEqualValue(::stateIn)

// case: sharing/forms/awaited-state-ignores-an-equal-value
fun awaitedStateIgnoresAnEqualValue() = meetsAnEqualValue(::awaitedState)

// case: sharing/forms/state-in-expires-to-null
fun stateInExpiresToNull() {
    val job = Job()
    val state = flowOf(1).stateIn(CaseScope(scopeOf(job)), SharingStarted.WhileSubscribed(0, 0), null)
    val subscriber = subscribeTo(state)
    log("value", state.value)
    cancelAndRun(subscriber)
    log("value", state.value)
    cancelAndRun(job)
}

// case: sharing/forms/wait-for-a-state-is-cancellable
fun waitForAStateIsCancellable() {
    val job = Job()
    val caller = calls("state") { flow<Int> { Job().join() }.stateIn(CaseScope(scopeOf(job))).collect { log("got") } }
    runAll()
    cancelAndRun(caller)
    logJobState("scope", job)
    cancelAndRun(job)
}
