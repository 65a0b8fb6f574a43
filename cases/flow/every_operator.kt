// needs: core context cancellable dispatchers delay jobs builders channels flows channel-flows merged-flows timed-flows
// Rules that hold whatever operator is in the way.
package kcts.cases.flow.everyoperator

import kcts.*
import kcts.cases.flow.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

/** The flow { } around the operator refuses a value that comes from another coroutine. */
private fun Group.withoutAJob() = each {
    val inner = through(flow { coroutineScope { emit(1) } })
    val outer = flow { inner.collect { emit(it) } }
    suspend { logEnding(name) { outer.collect { log(name, it) } } }.startCoroutineUninterceptedOrReturn(Continuation(scope()) { })
    settle()
}

private fun Group.beforeCancellable() = each {
    val job = Job()
    calls(name, scopeOf(job)) {
        through(flowOf(1, 1, 1)).cancellable().collect {
            log(name, it)
            job.cancel()
        }
    }
    settle()
}

private fun Group.collectorThrowsACancellation() = each { collect(name, through(flowOf(1))) { throw cancellation("stop") } }

private fun Group.upstreamThrowsACancellation() = each { collect(name, through(flow { throw cancellation("stop") })) { } }

/** Three collections of one flow. Each adds 1 as it starts, and 10 with its last value. */
private fun Group.sideBySide() = each {
    val gate = Job()
    var counted = 0
    val up = flow {
        counted++
        emit(0)
        gate.join()
        emit(10)
    }
    val flow = through(up).onEach { counted += it }
    repeat(3) { flow.launchIn(CaseScope(scope())) }
    settle()
    log(name, counted)
    gate.complete()
    settle()
    log(name, counted)
}

private fun Group.withASlowCollector() = each {
    var counted = 0
    collect(name, through(List(MANY) { it / 2 }.asFlow())) {
        if (it == counted / 2) counted++
        repeat(2) { yield() }
    }
    log(name, counted)
}

private fun Group.afterABuffer() = each {
    val work = Job()
    var counted = 0
    collect(name, through(flow { repeat(MANY) { emit(1) } }.onEach { counted += it }.buffer(MANY))) { work.join() }
    log(name, counted)
    work.complete()
    settle()
}

/** The collector is busy with the first value when the gate opens, and until all else waits. Gives its last value. */
private fun Group.collectLate(name: String, flow: Flow<Int>, gate: CompletableJob): Int {
    val work = Job()
    var last = 0
    collect(name, flow) {
        last = it
        work.join()
    }
    gate.complete()
    settle()
    work.complete()
    settle()
    return last
}

/** The upstream ends on its second value, or on its fourth, or does that before a buffer. */
private fun Group.endsBehindABusyCollector() = each {
    for (form in 0..2) {
        val gate = Job()
        val up = flow {
            emit(1)
            gate.join()
            repeat(if (form == 0) 0 else 2) { emit(2) }
            emit(3)
        }
        log(name, collectLate(name, through(if (form == 2) up.buffer(MANY) else up), gate))
    }
}

private fun Group.closesBehindABusyCollector() {
    val error = failure("error")
    each {
        val gate = Job()
        val up = channelFlow {
            send(1)
            gate.join()
            close(error)
        }
        collectLate(name, through(up), gate)
    }
}

private fun Group.endsWithAnEqualValue() = each {
    val gate = Job()
    var counted = 0
    val up = flow {
        emit(1)
        gate.join()
        emit(1)
    }
    collect(name, through(up)) { counted += it }
    gate.complete()
    settle()
    log(name, counted)
}

// case: flow/every-operator/sequential-needs-no-job
fun sequentialNeedsNoJob() = sequential().withoutAJob()

// case: flow/every-operator/buffering-needs-no-job
fun bufferingNeedsNoJob() = buffering().withoutAJob()

// case: flow/every-operator/merging-needs-no-job
fun mergingNeedsNoJob() = merging().withoutAJob()

// case: flow/every-operator/timed-needs-no-job
fun timedNeedsNoJob() = timed().withoutAJob()

// case: flow/every-operator/sequential-is-made-cancellable
fun sequentialIsMadeCancellable() = sequential().beforeCancellable()

// case: flow/every-operator/buffering-is-made-cancellable
fun bufferingIsMadeCancellable() = buffering().beforeCancellable()

// case: flow/every-operator/merging-is-made-cancellable
fun mergingIsMadeCancellable() = merging().beforeCancellable()

// case: flow/every-operator/sequential-passes-the-collectors-cancellation
fun sequentialPassesTheCollectorsCancellation() = sequential().collectorThrowsACancellation()

// case: flow/every-operator/buffering-passes-the-collectors-cancellation
fun bufferingPassesTheCollectorsCancellation() = buffering().collectorThrowsACancellation()

// case: flow/every-operator/merging-passes-the-collectors-cancellation
fun mergingPassesTheCollectorsCancellation() = merging().collectorThrowsACancellation()

// case: flow/every-operator/timed-passes-the-collectors-cancellation
fun timedPassesTheCollectorsCancellation() = timed().collectorThrowsACancellation()

// case: flow/every-operator/sequential-passes-the-upstreams-cancellation
fun sequentialPassesTheUpstreamsCancellation() = sequential().upstreamThrowsACancellation()

// case: flow/every-operator/buffering-passes-the-upstreams-cancellation
fun bufferingPassesTheUpstreamsCancellation() = buffering().upstreamThrowsACancellation()

// case: flow/every-operator/sequential-serves-several-at-once
fun sequentialServesSeveralAtOnce() = sequential().sideBySide()

// case: flow/every-operator/buffering-serves-several-at-once
fun bufferingServesSeveralAtOnce() = buffering().sideBySide()

// case: flow/every-operator/merging-serves-several-at-once
fun mergingServesSeveralAtOnce() = merging().sideBySide()

// case: flow/every-operator/timed-serves-several-at-once
fun timedServesSeveralAtOnce() = timed().sideBySide()

// case: flow/every-operator/buffering-keeps-the-order
fun bufferingKeepsTheOrder() = buffering().lossless().withASlowCollector()

// case: flow/every-operator/merging-keeps-the-order
fun mergingKeepsTheOrder() = merging().lossless().withASlowCollector()

// case: flow/every-operator/merging-leaves-a-buffer-before-it
fun mergingLeavesABufferBeforeIt() = merging().afterABuffer()

// case: flow/every-operator/timed-leaves-a-buffer-before-it
fun timedLeavesABufferBeforeIt() = timed().afterABuffer()

// case: flow/every-operator/buffering-keeps-the-last-for-a-busy-collector
fun bufferingKeepsTheLastForABusyCollector() = buffering().endsBehindABusyCollector()

// case: flow/every-operator/merging-keeps-the-last-for-a-busy-collector
fun mergingKeepsTheLastForABusyCollector() = merging().endsBehindABusyCollector()

// case: flow/every-operator/timed-keeps-the-last-for-a-busy-collector
fun timedKeepsTheLastForABusyCollector() = timed().endsBehindABusyCollector()

// case: flow/every-operator/buffering-keeps-a-cause-for-a-busy-collector
fun bufferingKeepsACauseForABusyCollector() = buffering().closesBehindABusyCollector()

// case: flow/every-operator/merging-keeps-a-cause-for-a-busy-collector
fun mergingKeepsACauseForABusyCollector() = merging().closesBehindABusyCollector()

// case: flow/every-operator/timed-keeps-a-cause-for-a-busy-collector
fun timedKeepsACauseForABusyCollector() = timed().closesBehindABusyCollector()

// case: flow/every-operator/buffering-passes-an-equal-last-value
fun bufferingPassesAnEqualLastValue() = buffering().endsWithAnEqualValue()

// case: flow/every-operator/merging-passes-an-equal-last-value
fun mergingPassesAnEqualLastValue() = merging().endsWithAnEqualValue()

// case: flow/every-operator/timed-passes-an-equal-last-value
fun timedPassesAnEqualLastValue() = timed().endsWithAnEqualValue()
