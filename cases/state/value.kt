// needs: core context cancellable dispatchers jobs builders equality lists flows channel-flows shared-flows state-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.state.value

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: state/value/starts-with-its-value
fun startsWithItsValue() {
    val state = MutableStateFlow<Int?>(null)
    calls("first") { state.first() }
    runAll()
    state.value = 1
    log("value", state.value)
    logList("cache", state.replayCache)
    log("try", state.tryEmit(2))
    log("value", state.value)
    calls("emit") { state.emit(3) }
    log("value", state.value)
}

// case: state/value/slow-collector-gets-the-latest
fun slowCollectorGetsTheLatest() {
    val state = MutableStateFlow(1)
    calls("collect") {
        state.take(2).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    calls("emit") {
        state.emit(2)
        state.emit(3)
    }
    proceed()
}

// case: state/value/every-collector-is-woken
fun everyCollectorIsWoken() {
    val state = MutableStateFlow(1)
    repeat(3) { calls("collect") { state.first { it == 2 } } }
    log("count", state.subscriptionCount.value)
    state.value = 2
    runAll()
    log("count", state.subscriptionCount.value)
}

// case: state/value/equal-value-is-ignored
fun equalValueIsIgnored() {
    val first = named("first", liar())
    val state = MutableStateFlow(first)
    val collector = calls("collect") { state.collect { log("got", it) } }
    state.value = named("second", liar())
    runAll()
    log("value", state.value)
    collector.cancel()
    runAll()
}

// case: state/value/change-and-back-is-not-seen
fun changeAndBackIsNotSeen() {
    val state = MutableStateFlow(1)
    val collector = calls("collect") {
        state.collect {
            log("got", it)
            stall()
        }
    }
    runAll()
    state.value = 2
    state.value = 1
    proceed()
    collector.cancel()
    runAll()
}

// case: state/value/equals-may-throw
fun equalsMayThrow() {
    val state = MutableStateFlow(touchy())
    logOutcome("set") { state.value = named("other", touchy()) }
    log("value", state.value)
}

// case: state/value/compare-and-set
fun compareAndSet() {
    val state = MutableStateFlow(1)
    calls("collect") { state.first { it == 3 } }
    log("wrong", state.compareAndSet(2, 3))
    log("same", state.compareAndSet(1, 1))
    runAll()
    log("right", state.compareAndSet(1, 3))
    runAll()
}

// case: state/value/compare-and-set-uses-equals
fun compareAndSetUsesEquals() {
    val state = MutableStateFlow(named("first", liar()))
    log("set", state.compareAndSet(liar(), named("second", liar())))
    log("value", state.value)
}

// case: state/value/update-tries-again
fun updateTriesAgain() {
    val state = MutableStateFlow(1)
    state.update {
        log("sees", it)
        if (it == 1) state.value = 2
        it + 10
    }
    log("value", state.value)
    logOutcome("update") { state.update { throw failure("error") } }
    log("value", state.value)
}

// case: state/value/cannot-be-reset
fun cannotBeReset() {
    val state = MutableStateFlow(1)
    logOutcome("reset") { state.resetReplayCache() }
    log("value", state.value)
}

// case: state/value/conflate-changes-nothing
fun conflateChangesNothing() {
    val state = MutableStateFlow(1)
    val collector = calls("collect") {
        (state as Flow<Int>).conflate().flowOn(queueDispatcher("other")).collect {
            log("got", it)
            stall()
        }
    }
    runAll()
    state.value = 2
    runAll()
    state.value = 1
    runAll()
    proceed()
    collector.cancel()
    runAll()
}

// case: state/value/buffer-keeps-each-change
fun bufferKeepsEachChange() {
    val state = MutableStateFlow(1)
    calls("collect") {
        state.buffer(2).take(3).collect {
            log("got", it)
            if (it == 1) stall()
        }
    }
    runAll()
    state.value = 2
    runAll()
    state.value = 3
    runAll()
    proceed()
}

// case: state/value/cancelled-collector-gets-no-more
fun cancelledCollectorGetsNoMore() {
    val state = MutableStateFlow(1)
    calls("collect") {
        state.collect {
            log("got", it)
            state.value = 2
            currentCoroutineContext().cancel()
        }
    }
    runAll()
}

// case: state/value/update-never-gives-up
fun updateNeverGivesUp() {
    val state = MutableStateFlow(0)
    state.update {
        if (it < 100) state.value = it + 1
        it + 1000
    }
    log("value", state.value)
}
