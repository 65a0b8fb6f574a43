// needs: core context cancellable dispatchers delay jobs builders job-helpers channels flows channel-flows timed-flows
@file:OptIn(FlowPreview::class)

package kcts.cases.time.operators

import kcts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** A legal runtime may still have a timer to wait for. */
private fun passTheRest() {
    advance(10)
    runAll()
}

// case: time/operators/debounce-waits-for-quiet
fun debounceWaitsForQuiet() {
    val numbers = flow<Int> {
        emit(1)
        delay(9)
        emit(2)
        delay(20)
        emit(3)
        delay(20)
    }.debounce(10)
    calls("collect", timedScopeOf()) { numbers.collect { log("got", it) } }
    passUntil(18)
    passUntil(19)
    passUntil(38)
    passUntil(39)
    passUntil(49)
}

// case: time/operators/debounce-gives-the-last-at-once
fun debounceGivesTheLastAtOnce() {
    calls("collect", timedScopeOf()) {
        flow<Int?> {
            emit(1)
            delay(2)
            emit(null)
        }.debounce(10).collect { log("got", it) }
    }
    passUntil(2)
    passTheRest()
}

// case: time/operators/debounce-drops-a-value-before-a-failure
fun debounceDropsAValueBeforeAFailure() {
    calls("collect", timedScopeOf()) {
        flow<Int> {
            emit(1)
            delay(2)
            throw failure("error")
        }.debounce(10).collect { log("got", it) }
    }
    passUntil(12)
}

// case: time/operators/debounce-stops-its-upstream
fun debounceStopsItsUpstream() {
    val numbers = flow<Int> {
        try {
            delay(1)
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }.debounce(10)
    calls("first", timedScopeOf()) { numbers.first() }
    passUntil(11)
    val collector = calls("collect", timedScopeOf()) { numbers.collect { log("got", it) } }
    passUntil(15)
    collector.cancel()
    passUntil(30)
}

// case: time/operators/no-time-is-refused
fun noTimeIsRefused() {
    logOutcome("debounce") { flowOf(1).debounce(-1) }
    logOutcome("sample") { flowOf(1).sample(0) }
    calls("zero") { flowOf(1, 2).debounce(0).collect { log("got", it) } }
    runAll()
}

// case: time/operators/sample-gives-the-latest
fun sampleGivesTheLatest() {
    val numbers = flow<Int> {
        emit(1)
        delay(5)
        emit(2)
        delay(20)
        emit(3)
        delay(8)
    }.sample(10)
    calls("collect", timedScopeOf()) { numbers.collect { log("got", it) } }
    passUntil(9)
    passUntil(10)
    passUntil(29)
    passUntil(30)
    passUntil(33)
    passTheRest()
}

// case: time/operators/sample-drops-the-last-window
fun sampleDropsTheLastWindow() {
    calls("collect", timedScopeOf()) {
        flow<Int> {
            emit(1)
            delay(5)
        }.sample(10).collect { log("got", it) }
    }
    passUntil(20)
}

// case: time/operators/sample-ends-as-one
fun sampleEndsAsOne() {
    calls("fails", timedScopeOf()) {
        flow<Int> {
            emit(1)
            delay(5)
            throw failure("error")
        }.sample(10).collect { log("got", it) }
    }
    passUntil(10)
    calls("first", timedScopeOf()) {
        flow<Int> {
            try {
                emit(1)
                awaitCancellation()
            } finally {
                log("cleanup")
            }
        }.sample(10).first()
    }
    passUntil(30)
}

// case: time/operators/timeout-starts-anew-with-each-value
fun timeoutStartsAnewWithEachValue() {
    val numbers = flow<Int> {
        try {
            delay(9)
            emit(1)
            delay(9)
            emit(2)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    calls("collect", timedScopeOf()) { numbers.timeout(10.milliseconds).collect { log("got", it) } }
    passUntil(27)
    passUntil(28)
}

// case: time/operators/timeout-ignores-a-slow-collector
fun timeoutIgnoresASlowCollector() {
    calls("collect", timedScopeOf()) {
        flowOf(1, 2).timeout(10.milliseconds).collect {
            delay(20)
            log("got", it)
        }
    }
    passUntil(40)
}

// case: time/operators/timeout-passes-a-close-on
fun timeoutPassesACloseOn() {
    val numbers = channelFlow<Int> { close(failure("cause")) }.timeout(10.milliseconds)
    calls("collect", timedScopeOf()) { numbers.collect { } }
    runAll()
}

// case: time/operators/timeout-of-zero
fun timeoutOfZero() {
    calls("collect") { flowOf(1).timeout(0.milliseconds).collect { log("got", it) } }
    runAll()
}

// case: time/operators/timeout-passes-a-failure-on
fun timeoutPassesAFailureOn() {
    val stop = cancellation("stop")
    calls("fails", timedScopeOf()) {
        flow<Int> {
            delay(1)
            throw failure("error")
        }.timeout(10.milliseconds).collect { }
    }
    passUntil(1)
    val channel = Channel<Int>()
    calls("closed", timedScopeOf()) { channel.consumeAsFlow().timeout(10.milliseconds).collect { } }
    channel.close(failure("cause"))
    passUntil(2)
    calls("stops", timedScopeOf()) { flow<Int> { throw stop }.timeout(10.milliseconds).collect { } }
    passUntil(3)
}
