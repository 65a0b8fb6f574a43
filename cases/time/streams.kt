// needs: core context cancellable dispatchers delay jobs builders job-helpers channels flows channel-flows timed-flows
@file:OptIn(FlowPreview::class)

package kcts.cases.time.streams

import kcts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun collectTaking(time: Long, flow: Flow<Int?>) {
    calls("collect", timedScopeOf()) {
        flow.collect {
            log("got", it)
            delay(time)
        }
    }
    passUntil(200)
}

private fun paced(time: Long, vararg values: Int?): Flow<Int?> = flowOf(*values).transform {
    emit(it)
    delay(time)
}

// case: time/streams/debounce-is-silent-while-values-come
fun debounceIsSilentWhileValuesCome() {
    collectTaking(0, paced(9, 1, 1, 1, null, 2, 3).debounce(10))
}

// case: time/streams/debounce-passes-each-slow-value
fun debouncePassesEachSlowValue() {
    collectTaking(0, paced(3, 1, 1, null, 2).debounce(1))
}

// case: time/streams/debounce-keeps-the-last-for-a-busy-collector
fun debounceKeepsTheLastForABusyCollector() {
    val numbers = flow<Int> {
        emit(1)
        delay(15)
        emit(2)
        emit(3)
    }
    collectTaking(50, numbers.debounce(10))
}

// case: time/streams/empty-flow-stays-empty
fun emptyFlowStaysEmpty() {
    collectTaking(0, flow<Int> { delay(15) }.debounce(10).sample(10).timeout(100.milliseconds))
}

// case: time/streams/sample-keeps-its-period
fun sampleKeepsItsPeriod() {
    collectTaking(3, paced(11, 0, 1, 0, 1, 0, null, 0, 2, 0, 3).sample(20))
}

// case: time/streams/timeout-covers-the-first-value
fun timeoutCoversTheFirstValue() {
    val silent = flow<Int> { awaitCancellation() }.timeout(10.milliseconds)
    passUntil(5)
    calls("collect", timedScopeOf()) { silent.collect { } }
    passUntil(14)
    passUntil(15)
}

// case: time/streams/negative-timeout-is-over-at-once
fun negativeTimeoutIsOverAtOnce() {
    val channel = Channel<Int>(1)
    channel.trySend(1)
    calls("negative") { channel.receiveAsFlow().timeout((-1).milliseconds).collect { log("got", it) } }
    runAll()
    calls("zero") { channel.receiveAsFlow().timeout(0.milliseconds).collect { log("got", it) } }
    runAll()
}

// case: time/streams/no-time-beats-what-is-ready
fun noTimeBeatsWhatIsReady() {
    for (time in listOf(0, -1)) {
        for (ready in listOf(flowOf(1), flowOf())) {
            calls("collect") { ready.flowOn(Dispatchers.Unconfined).timeout(time.milliseconds).collect { log("got", it) } }
            runAll()
        }
    }
}

// case: time/streams/timeout-after-a-slow-collector-is-caught
fun timeoutAfterASlowCollectorIsCaught() {
    val numbers = flow<Int?> {
        emitAll(paced(9, 1, 2, 3))
        delay(100)
        emit(4)
    }
    collectTaking(30, numbers.timeout(10.milliseconds).catch {
        logCause("caught", it)
        emit(-1)
    })
}
