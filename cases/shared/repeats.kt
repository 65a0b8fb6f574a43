// needs: core context dispatchers jobs builders flows channel-flows shared-flows state-flows sharing
package kcts.cases.shared.repeats

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** How many values a new subscriber of [flow] gets, if 1 then goes so many times into [source]. */
private fun countOf(flow: Flow<Int>, source: MutableSharedFlow<Int>, times: Int): Int {
    val job = Job()
    var got = 0
    flow.onEach { got++ }.launchIn(CaseScope(scopeOf(job)))
    runAll()
    repeat(times) {
        CaseScope(scopeOf(job)).launch { source.emit(1) }
        runAll()
    }
    job.cancel()
    runAll()
    return got
}

private fun logCounts(flow: Flow<Int>, source: MutableSharedFlow<Int>) {
    log("prompt", countOf(flow, source, 3))
    log("late", countOf(flow, source, 0))
}

private fun withEachSize(overflow: BufferOverflow) {
    for (replay in 0..2) {
        val least = if (replay == 0 && overflow != BufferOverflow.SUSPEND) 1 else 0
        for (extra in least..1) {
            val shared = MutableSharedFlow<Int>(replay, extra, overflow)
            logCounts(shared, shared)
        }
    }
}

private fun actionEmitsTheSame(hot: MutableSharedFlow<Int>) {
    hot.tryEmit(1)
    log("once", countOf(hot.onSubscription { emit(1) }, hot, 0))
    log("twice", countOf(hot.onSubscription { repeat(2) { emit(1) } }, hot, 0))
    log("nested", countOf(hot.onSubscription { emit(1) }.onSubscription { emit(1) }, hot, 0))
}

// case: shared/repeats/suspending
fun suspending() = withEachSize(BufferOverflow.SUSPEND)

// case: shared/repeats/dropping-the-oldest
fun droppingTheOldest() = withEachSize(BufferOverflow.DROP_OLDEST)

// case: shared/repeats/dropping-the-latest
fun droppingTheLatest() = withEachSize(BufferOverflow.DROP_LATEST)

// case: shared/repeats/share-in-after-conflate
fun shareInAfterConflate() {
    for (replay in 0..2) {
        val source = MutableSharedFlow<Int>()
        val job = Job()
        logCounts(source.conflate().shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, replay), source)
        job.cancel()
        runAll()
    }
}

// case: shared/repeats/action-emits-the-replayed-value
fun actionEmitsTheReplayedValue() = actionEmitsTheSame(MutableSharedFlow(1, 0, BufferOverflow.DROP_OLDEST))

// case: shared/repeats/action-emits-the-state
fun actionEmitsTheState() = actionEmitsTheSame(MutableStateFlow(1))
