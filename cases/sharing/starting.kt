// needs: core context interception cancellable dispatchers delay jobs builders lists job-helpers channels flows channel-flows shared-flows state-flows sharing
package kcts.cases.sharing.starting

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: sharing/starting/eagerly-needs-no-subscriber
fun eagerlyNeedsNoSubscriber() {
    val job = Job()
    val shared = flow<Int> {
        log("upstream")
        emit(1)
        emit(2)
    }.shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, 1)
    runAll()
    log("idle")
    repeat(2) {
        calls("first") { shared.first() }
        runAll()
    }
    job.cancel()
    runAll()
}

// case: sharing/starting/lazily-starts-once-and-stays
fun lazilyStartsOnceAndStays() {
    val job = Job()
    val upstream = flow<Int> {
        try {
            log("upstream")
            emit(1)
            stall()
            emit(2)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val shared = upstream.shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily, 1)
    runAll()
    log("idle")
    calls("first") { shared.first() }
    runAll()
    proceed()
    calls("second") { shared.first() }
    runAll()
    job.cancel()
    runAll()
}

// case: sharing/starting/while-subscribed-stops-and-restarts
fun whileSubscribedStopsAndRestarts() {
    val job = Job()
    val upstream = flow<Int> {
        try {
            log("upstream")
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val shared = upstream.shareIn(CaseScope(scopeOf(job)), SharingStarted.WhileSubscribed())
    val scope = CaseScope(scopeOf())
    runAll()
    log("idle")
    val first = shared.launchIn(scope)
    runAll()
    val second = shared.launchIn(scope)
    runAll()
    first.cancel()
    runAll()
    log("one-left")
    second.cancel()
    runAll()
    val third = shared.launchIn(scope)
    runAll()
    third.cancel()
    runAll()
    job.cancel()
    runAll()
}

// case: sharing/starting/stop-waits-for-its-timeout
fun stopWaitsForItsTimeout() {
    val job = Job()
    val upstream = flow<Int> {
        try {
            log("upstream")
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val shared = upstream.shareIn(CaseScope(timedScopeOf(job)), SharingStarted.WhileSubscribed(10), 1)
    calls("first") { shared.first() }
    passUntil(9)
    val second = shared.launchIn(CaseScope(scopeOf()))
    passUntil(15)
    second.cancel()
    passUntil(24)
    passUntil(25)
    logList("cache", shared.replayCache)
    job.cancel()
    runAll()
}

// case: sharing/starting/cache-expires
fun cacheExpires() {
    val job = Job()
    val shared = flow<Int> {
        emit(1)
        awaitCancellation()
    }.shareIn(CaseScope(timedScopeOf(job)), SharingStarted.WhileSubscribed(5, 10), 1)
    calls("first") { shared.first() }
    passUntil(14)
    logList("cache", shared.replayCache)
    passUntil(15)
    logList("cache", shared.replayCache)
    job.cancel()
    runAll()
}

// case: sharing/starting/state-goes-back-to-its-initial-value
fun stateGoesBackToItsInitialValue() {
    val job = Job()
    val state = flow<Int> {
        emit(1)
        awaitCancellation()
    }.stateIn(CaseScope(scopeOf(job)), SharingStarted.WhileSubscribed(0, 0), 0)
    runAll()
    log("value", state.value)
    val subscriber = state.launchIn(CaseScope(scopeOf()))
    runAll()
    log("value", state.value)
    subscriber.cancel()
    runAll()
    log("value", state.value)
    job.cancel()
    runAll()
}

// case: sharing/starting/failure-goes-to-the-scope
fun failureGoesToTheScope() {
    val job = Job()
    val shared = flow<Int> {
        stall()
        throw failure("error")
    }.shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly)
    val subscriber = calls("collect") { shared.collect { } }
    runAll()
    proceed()
    logJobState("scope", job)
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/end-does-not-reach-a-subscriber
fun endDoesNotReachASubscriber() {
    val job = Job()
    val shared = flowOf(1).shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily)
    val subscriber = calls("collect") { shared.collect { log("got", it) } }
    runAll()
    job.cancel()
    runAll()
    log("idle")
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/buffers-sixty-four
fun buffersSixtyFour() {
    val job = Job()
    val upstream = flow<Int> {
        emit(0)
        stall()
        repeat(64) { emit(1) }
        log("buffered")
        emit(2)
        log("emitted")
    }
    val shared = upstream.shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily, 1)
    val subscriber = calls("collect") { shared.collect { awaitCancellation() } }
    runAll()
    proceed()
    job.cancel()
    runAll()
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/takes-over-a-buffer
fun takesOverABuffer() {
    val job = Job()
    val upstream = flow<Int> {
        log("on", currentCoroutineContext()[ContinuationInterceptor])
        emit(0)
        stall()
        emit(1)
        emit(2)
        log("buffered")
        emit(3)
        log("emitted")
    }
    val shared = upstream.flowOn(queueDispatcher("other")).buffer(1).shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily, 1)
    val subscriber = calls("collect") { shared.collect { awaitCancellation() } }
    runAll()
    proceed()
    job.cancel()
    runAll()
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/takes-over-a-conflation
fun takesOverAConflation() {
    val job = Job()
    val shared = flow<Int> {
        emit(1)
        stall()
        emit(2)
        emit(3)
    }.conflate().shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily)
    calls("collect") {
        shared.take(2).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    proceed()
    proceed()
    job.cancel()
    runAll()
}

// case: sharing/starting/takes-over-the-buffer-of-a-channel
fun takesOverTheBufferOfAChannel() {
    val job = Job()
    val channel = Channel<Int>()
    val shared = channel.receiveAsFlow().buffer(1).shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily)
    val subscriber = calls("collect") { shared.collect { awaitCancellation() } }
    runAll()
    repeat(4) {
        logChannelResult("send", channel.trySend(1))
        runAll()
    }
    job.cancel()
    runAll()
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/takes-over-no-buffer
fun takesOverNoBuffer() {
    val job = Job()
    val shared = flow<Int> {
        emit(1)
        log("one")
        emit(2)
        log("two")
    }.buffer(0).shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily)
    val subscriber = calls("collect") { shared.collect { awaitCancellation() } }
    runAll()
    job.cancel()
    runAll()
    subscriber.cancel()
    runAll()
}

// case: sharing/starting/negative-replay-is-refused
fun negativeReplayIsRefused() {
    logOutcome("share") { flowOf(1).shareIn(CaseScope(scopeOf()), SharingStarted.Eagerly, -1) }
    runAll()
}

// case: sharing/starting/state-in-follows-the-upstream
fun stateInFollowsTheUpstream() {
    val job = Job()
    val state = flow<Int> {
        stall()
        emit(1)
        emit(2)
    }.stateIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, 0)
    runAll()
    log("value", state.value)
    proceed()
    log("value", state.value)
    job.cancel()
    runAll()
}

// case: sharing/starting/state-in-waits-for-a-value
fun stateInWaitsForAValue() {
    val job = Job()
    val scope = CaseScope(scopeOf(job))
    val caller = calls("state") {
        flow<Int> {
            stall()
            emit(1)
            stall()
            emit(2)
        }.stateIn(scope).collect { log("got", it) }
    }
    runAll()
    log("idle")
    proceed()
    proceed()
    caller.cancel()
    job.cancel()
    runAll()
}

// case: sharing/starting/state-in-of-an-empty-flow
fun stateInOfAnEmptyFlow() {
    val job = Job()
    val scope = CaseScope(scopeOf(job))
    calls("state") { flowOf<Int>().stateIn(scope).collect { } }
    runAll()
    logJobState("scope", job)
    job.cancel()
}

// case: sharing/starting/state-in-a-cancelled-scope
fun stateInACancelledScope() {
    val job = Job()
    val scope = CaseScope(scopeOf(job))
    job.cancel()
    calls("state") { flowOf(1).stateIn(scope).collect { } }
    runAll()
}

// case: sharing/starting/state-in-of-a-failing-flow
fun stateInOfAFailingFlow() {
    val scope = CaseScope(scopeOf())
    gatherEvents()
    calls("state") { flow<Int> { throw failure("error") }.stateIn(scope).collect { } }
    runAll()
    logGathered()
}
