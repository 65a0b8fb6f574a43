// needs: core context cancellable dispatchers jobs builders job-helpers flows channel-flows shared-flows state-flows
package kcts.cases.shared.subscribers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: shared/subscribers/are-counted
fun areCounted() {
    val shared = MutableSharedFlow<Int>(0, 1)
    val first = calls("a") { shared.collect { } }
    calls("b") { shared.collect { throw failure("error") } }
    log("count", shared.subscriptionCount.value)
    first.cancel()
    runAll()
    log("count", shared.subscriptionCount.value)
    shared.tryEmit(1)
    runAll()
    log("count", shared.subscriptionCount.value)
}

// case: shared/subscribers/count-is-not-conflated
fun countIsNotConflated() {
    val shared = MutableSharedFlow<Int>(1)
    shared.tryEmit(1)
    val watcher = calls("watch") { shared.subscriptionCount.collect { log("count", it) } }
    calls("first") { shared.first() }
    runAll()
    watcher.cancel()
    runAll()
}

// case: shared/subscribers/flow-on-changes-nothing
fun flowOnChangesNothing() {
    val shared = MutableSharedFlow<Int>()
    val collector = calls("collect") {
        (shared as Flow<Int>).flowOn(queueDispatcher("other")).buffer(0).collect { awaitCancellation() }
    }
    runAll()
    calls("one") { shared.emit(1) }
    runAll()
    val second = calls("two") { shared.emit(2) }
    runAll()
    second.cancel()
    runAll()
    collector.cancel()
    runAll()
}

// case: shared/subscribers/buffer-frees-the-emitter
fun bufferFreesTheEmitter() {
    val shared = MutableSharedFlow<Int>()
    val collector = calls("collect") { shared.buffer(2).collect { awaitCancellation() } }
    runAll()
    calls("emit") { repeat(3) { shared.emit(1) } }
    runAll()
    collector.cancel()
    runAll()
}

// case: shared/subscribers/on-subscription-misses-nothing
fun onSubscriptionMissesNothing() {
    val shared = MutableSharedFlow<Int>(0, 1)
    val greeted = shared.onSubscription {
        shared.tryEmit(3)
        emit(1)
    }.onSubscription {
        yield()
        emit(2)
    }
    calls("collect") { greeted.take(3).collect { log("got", it) } }
    runAll()
}

// case: shared/subscribers/on-subscription-may-fail
fun onSubscriptionMayFail() {
    val shared = MutableSharedFlow<Int>()
    calls("collect") { shared.onSubscription { throw failure("error") }.collect { } }
    runAll()
    log("count", shared.subscriptionCount.value)
}

// case: shared/subscribers/wake-in-the-order-of-their-seats
fun wakeInTheOrderOfTheirSeats() {
    val shared = MutableSharedFlow<Int>(0, 1)
    val gone = calls("a") { shared.first() }
    calls("b") { shared.first() }
    gone.cancel()
    runAll()
    calls("c") { shared.first() }
    calls("d") { shared.first() }
    shared.tryEmit(1)
    runAll()
}

// case: shared/subscribers/cancelled-subscriber-gets-no-more
fun cancelledSubscriberGetsNoMore() {
    val shared = MutableSharedFlow<Int>(2)
    shared.tryEmit(1)
    shared.tryEmit(2)
    calls("collect") {
        shared.collect {
            log("got", it)
            currentCoroutineContext().cancel()
        }
    }
    runAll()
}

// case: shared/subscribers/emitter-waits-for-on-subscription
fun emitterWaitsForOnSubscription() {
    val shared = MutableSharedFlow<Int>()
    shared.onSubscription { stall() }.take(1).onEach { log("got", it) }.launchIn(CaseScope(scopeOf()))
    runAll()
    log("try", shared.tryEmit(1))
    val emitter = CaseScope(scopeOf()).launch { shared.emit(2) }
    runAll()
    logJobState("emitter", emitter)
    proceed()
    logJobState("emitter", emitter)
}

// case: shared/subscribers/cancelled-one-counts-until-it-runs
fun cancelledOneCountsUntilItRuns() {
    val shared = MutableSharedFlow<Int>()
    calls("collect") { shared.first() }.cancel()
    log("count", shared.subscriptionCount.value)
    log("try", shared.tryEmit(1))
    runAll()
}
