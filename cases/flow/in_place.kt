// needs: core context interception dispatchers jobs builders flows merged-flows channels channel-flows job-helpers timed-flows timers sharing
// Operators whose coroutines run in place, and so may have ended before the call that starts them returns.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.flow.inplace

import kcts.*
import kcts.cases.flow.shared.*
import kotlin.coroutines.*
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

/** yield dispatches even where no dispatch is needed. */
private class Immediate : QueueDispatcher("queue") {
    override fun isDispatchNeeded(context: CoroutineContext) = false
}

private class Plain : AbstractCoroutineContextElement(ContinuationInterceptor), ContinuationInterceptor {
    override fun <T> interceptContinuation(continuation: Continuation<T>) = continuation
}

private fun places() = listOf<CoroutineContext>(Dispatchers.Unconfined, Immediate(), Plain()).map { loggingHandler("reported") + it }

private fun empty() = flow<Int> { }

private fun one() = flow { emit(1) }

private fun fails() = flow<Int> { throw failure("error") }

private fun endless() = flow<Int> { awaitCancellation() }

private fun oneAndEndless() = flow<Int> {
    emit(1)
    awaitCancellation()
}

private fun play(kind: String, place: CoroutineContext, block: suspend () -> Any?) = calls(kind, place) { block() }.also { runAll() }

private fun collect(kind: String, place: CoroutineContext, flow: Flow<Int>) = play(kind, place) { flow.collect { log(kind, it) } }

private fun throughEach(up: Flow<Int>, action: (String, CoroutineContext, Flow<Int>) -> Unit) {
    val untimed = everyOperator().drop(sequential().operators.size).filter { it.name !in listOf("timeout", "debounce", "sample") }
    for (place in places()) {
        for (each in untimed) {
            action(each.name, place, each.through(up))
            runAll()
        }
    }
}

private fun twoFlows(first: Flow<Int>, second: Flow<Int>, onlyZip: Boolean = true) {
    for (place in places()) {
        for ((a, b) in listOf(Pair(first, second), Pair(second, first))) {
            collect("zip", place, a.zip(b) { value, _ -> value })
            if (onlyZip) continue
            collect("combine", place, a.combine(b) { value, _ -> value })
            collect("merge", place, merge(a, b))
            collect("flat-map-merge", place, flowOf(a, b).flatMapMerge(2) { it })
        }
    }
}

// case: flow/in-place/empty-upstream
fun emptyUpstream() = throughEach(empty()) { name, place, flow -> collect(name, place, flow) }

// case: flow/in-place/upstream-ends-at-once
fun upstreamEndsAtOnce() = throughEach(one()) { name, place, flow -> collect(name, place, flow) }

// case: flow/in-place/upstream-fails-at-once
fun upstreamFailsAtOnce() = throughEach(fails()) { name, place, flow -> collect(name, place, flow) }

// case: flow/in-place/endless-upstream-is-cancelled
fun endlessUpstreamIsCancelled() = throughEach(endless()) { name, place, flow -> collect(name, place, flow).cancel() }

// case: flow/in-place/endless-upstream-is-stopped
fun endlessUpstreamIsStopped() = throughEach(oneAndEndless()) { name, place, flow -> play(name, place) { flow.first() } }

// case: flow/in-place/timed-end-with-their-upstream
fun timedEndWithTheirUpstream() {
    for (place in places()) {
        for (up in listOf(fails(), endless())) {
            for ((name, flow) in listOf("timeout" to up.timeout(1.minutes), "debounce" to up.debounce(60000), "sample" to up.sample(60000))) {
                collect(name, place, flow).cancel()
                runAll()
            }
        }
        collect("timeout", place, empty().timeout(1.minutes))
        collect("timeout", place, one().timeout(1.minutes))
        collect("debounce", place, empty().debounce(60000))
    }
}

// case: flow/in-place/zip-ends-with-an-empty-flow
fun zipEndsWithAnEmptyFlow() = twoFlows(empty(), endless())

// case: flow/in-place/zip-ends-with-a-short-flow
fun zipEndsWithAShortFlow() = twoFlows(one(), oneAndEndless())

// case: flow/in-place/failure-ends-an-endless-flow
fun failureEndsAnEndlessFlow() = twoFlows(fails(), endless(), onlyZip = false)

// case: flow/in-place/sharing-starts-and-stops
fun sharingStartsAndStops() {
    val up = oneAndEndless().onCompletion { log("stops") }
    for (place in places()) {
        for (started in listOf(SharingStarted.Eagerly, SharingStarted.Lazily, SharingStarted.WhileSubscribed())) {
            val job = Job()
            val hot = up.shareIn(CaseScope(place + job), started, if (started === SharingStarted.Eagerly) 1 else 0)
            val subscriber = hot.onEach { log("got", it) }.launchIn(CaseScope(place))
            runAll()
            subscriber.cancel()
            runAll()
            log("left")
            job.cancel()
            runAll()
        }
    }
}

// case: flow/in-place/state-in-has-its-value
fun stateInHasItsValue() {
    for (place in places()) {
        play("state-in", place) { one().stateIn(CaseScope(place)).collect { log("state-in", it) } }.cancel()
        runAll()
    }
}
