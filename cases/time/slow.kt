// needs: core context cancellable dispatchers delay jobs builders flows timed-flows
@file:OptIn(FlowPreview::class)

package kcts.cases.time.slow

import kcts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun collectSlowly(flow: Flow<Int?>) {
    calls("collect", timedScopeOf()) {
        flow.collect {
            log("got", it)
            delay(50)
        }
    }
    passUntil(500)
}

/** Only 3 has a successor at once. */
private fun spaced() = flow<Int?> {
    emit(1)
    delay(15)
    emit(2)
    delay(15)
    emit(3)
    emit(4)
    delay(15)
    emit(null)
    delay(15)
    emit(5)
}

// case: time/slow/debounce-emits-each-value-that-had-its-silence
fun debounceEmitsEachValueThatHadItsSilence() = collectSlowly(spaced().debounce(10))

// case: time/slow/timeout-passes-a-burst-and-the-end
fun timeoutPassesABurstAndTheEnd() = collectSlowly(spaced().timeout(20.milliseconds))

// case: time/slow/sample-emits-what-came-meanwhile-once
fun sampleEmitsWhatCameMeanwhileOnce() {
    val numbers = flow<Int> {
        emit(1)
        delay(15)
        emit(2)
        delay(200)
    }
    collectSlowly(numbers.sample(10))
}
