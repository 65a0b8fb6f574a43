// needs: core context cancellable dispatchers jobs builders lists job-helpers flows shared-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.shared.buffering

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: shared/buffering/every-subscriber-gets-every-value
fun everySubscriberGetsEveryValue() {
    val shared = MutableSharedFlow<Int>()
    calls("a") { shared.take(2).collect { log("a-got", it) } }
    calls("b") { shared.take(2).collect { log("b-got", it) } }
    gatherEvents()
    calls("emit") {
        shared.emit(1)
        shared.emit(2)
    }
    runAll()
    logGathered()
}

// case: shared/buffering/no-subscriber-no-wait
fun noSubscriberNoWait() {
    val shared = MutableSharedFlow<Int>(0, 2)
    calls("emit") { repeat(5) { shared.emit(1) } }
    log("try", shared.tryEmit(2))
    calls("first") { shared.first() }
    runAll()
    shared.tryEmit(3)
    runAll()
}

// case: shared/buffering/replays-the-last
fun replaysTheLast() {
    val shared = MutableSharedFlow<Int>(2, 1)
    logList("cache", shared.replayCache)
    calls("emit") {
        shared.emit(1)
        shared.emit(2)
        shared.emit(3)
    }
    logList("cache", shared.replayCache)
    calls("collect") { shared.take(3).collect { log("got", it) } }
    runAll()
    shared.tryEmit(4)
    runAll()
    logList("cache", shared.replayCache)
}

// case: shared/buffering/replay-ignores-a-slow-subscriber
fun replayIgnoresASlowSubscriber() {
    val shared = MutableSharedFlow<Int>(1, 2)
    val slow = calls("slow") { shared.collect { awaitCancellation() } }
    shared.tryEmit(1)
    runAll()
    shared.tryEmit(2)
    shared.tryEmit(3)
    calls("first") { shared.first() }
    runAll()
    slow.cancel()
    runAll()
}

// case: shared/buffering/unbuffered-emit-waits-for-the-slowest
fun unbufferedEmitWaitsForTheSlowest() {
    val shared = MutableSharedFlow<Int>()
    val fast = calls("fast") { shared.collect { } }
    calls("slow") { shared.take(2).collect { if (it == 1) stall() } }
    calls("one") { shared.emit(1) }
    runAll()
    gatherEvents()
    calls("two") { shared.emit(2) }
    runAll()
    logGathered()
    log("idle")
    gatherEvents()
    proceed()
    logGathered()
    fast.cancel()
    runAll()
}

// case: shared/buffering/buffered-emit-waits-when-full
fun bufferedEmitWaitsWhenFull() {
    val shared = MutableSharedFlow<Int>(1, 1)
    val collector = calls("collect") { shared.collect { stall() } }
    shared.tryEmit(1)
    runAll()
    calls("emit") {
        shared.emit(2)
        shared.emit(3)
        log("buffered")
        shared.emit(4)
    }
    runAll()
    logList("cache", shared.replayCache)
    proceed()
    logList("cache", shared.replayCache)
    collector.cancel()
    runAll()
}

// case: shared/buffering/drops-the-oldest
fun dropsTheOldest() {
    val shared = MutableSharedFlow<Int>(0, 2, BufferOverflow.DROP_OLDEST)
    calls("collect") {
        shared.take(3).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    shared.tryEmit(1)
    runAll()
    calls("emit") {
        shared.emit(2)
        shared.emit(3)
        shared.emit(4)
        shared.tryEmit(5)
    }
    proceed()
}

// case: shared/buffering/drops-the-latest
fun dropsTheLatest() {
    val shared = MutableSharedFlow<Int>(1, 1, BufferOverflow.DROP_LATEST)
    calls("collect") {
        shared.take(3).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    shared.tryEmit(1)
    runAll()
    calls("emit") {
        shared.emit(2)
        shared.emit(3)
        shared.emit(4)
        shared.tryEmit(5)
    }
    logList("cache", shared.replayCache)
    proceed()
}

// case: shared/buffering/drops-nothing-without-a-subscriber
fun dropsNothingWithoutASubscriber() {
    val shared = MutableSharedFlow<Int>(1, 0, BufferOverflow.DROP_LATEST)
    shared.tryEmit(1)
    shared.tryEmit(2)
    logList("cache", shared.replayCache)
}

// case: shared/buffering/try-emit-refuses-to-wait
fun tryEmitRefusesToWait() {
    val unbuffered = MutableSharedFlow<Int>()
    val buffered = MutableSharedFlow<Int>(0, 1)
    val collector = calls("unbuffered") { unbuffered.collect { log("got", it) } }
    calls("buffered") { buffered.first() }
    log("try", unbuffered.tryEmit(1))
    log("try", buffered.tryEmit(2))
    log("try", buffered.tryEmit(3))
    runAll()
    collector.cancel()
    runAll()
}

// case: shared/buffering/cancelled-emitter-leaves
fun cancelledEmitterLeaves() {
    val shared = MutableSharedFlow<Int>(1)
    calls("collect") {
        shared.take(3).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    shared.tryEmit(1)
    runAll()
    shared.tryEmit(2)
    val first = calls("a") { shared.emit(3) }
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { shared.emit(4) }
    first.cancel()
    runAll()
    proceed()
}

// case: shared/buffering/last-subscriber-frees-the-emitters
fun lastSubscriberFreesTheEmitters() {
    val shared = MutableSharedFlow<Int>(1)
    val collector = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        shared.collect { awaitCancellation() }
    }
    shared.tryEmit(1)
    runAll()
    shared.tryEmit(2)
    calls("a") { shared.emit(3) }
    calls("b") { shared.emit(4) }
    collector.cancel()
    runAll()
    logList("cache", shared.replayCache)
}

// case: shared/buffering/emitter-and-subscriber-leave-together
fun emitterAndSubscriberLeaveTogether() {
    val shared = MutableSharedFlow<Int>(2)
    val collector = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        shared.collect { awaitCancellation() }
    }
    shared.tryEmit(1)
    runAll()
    shared.tryEmit(2)
    shared.tryEmit(3)
    val first = calls("a") { shared.emit(4) }
    calls("b") { shared.emit(5) }
    first.cancel()
    runAll()
    collector.cancel()
    runAll()
    logList("cache", shared.replayCache)
    calls("late") { shared.take(3).collect { log("got", it) } }
    runAll()
    shared.tryEmit(6)
    runAll()
}

// case: shared/buffering/unbuffered-emitter-and-subscriber-leave-together
fun unbufferedEmitterAndSubscriberLeaveTogether() {
    val shared = MutableSharedFlow<Int>()
    val collector = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        shared.collect { awaitCancellation() }
    }
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { shared.emit(1) }
    runAll()
    val first = calls("a") { shared.emit(2) }
    calls("b") { shared.emit(3) }
    first.cancel()
    runAll()
    collector.cancel()
    runAll()
    calls("late") { shared.first() }
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { shared.emit(4) }
    runAll()
}

// case: shared/buffering/reset-spares-the-subscribers
fun resetSparesTheSubscribers() {
    val shared = MutableSharedFlow<Int>(2)
    calls("old") {
        shared.take(2).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    shared.tryEmit(1)
    runAll()
    shared.tryEmit(2)
    shared.resetReplayCache()
    logList("cache", shared.replayCache)
    calls("new") { shared.first() }
    proceed()
    shared.tryEmit(3)
    runAll()
    logList("cache", shared.replayCache)
}

// case: shared/buffering/bad-sizes-are-refused
fun badSizesAreRefused() {
    logOutcome("replay") { MutableSharedFlow<Int>(-1) }
    logOutcome("extra") { MutableSharedFlow<Int>(0, -1) }
    logOutcome("policy") { MutableSharedFlow<Int>(0, 0, BufferOverflow.DROP_OLDEST) }
}

// case: shared/buffering/largest-sizes-do-not-overflow
fun largestSizesDoNotOverflow() {
    val shared = MutableSharedFlow<Int>(2, Int.MAX_VALUE)
    val slow = calls("slow") { shared.collect { awaitCancellation() } }
    calls("emit") { repeat(100) { shared.emit(1) } }
    runAll()
    log("try", shared.tryEmit(2))
    logList("cache", shared.replayCache)
    slow.cancel()
    runAll()
}
