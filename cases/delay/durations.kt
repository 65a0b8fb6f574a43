// needs: core context cancellable dispatchers delay jobs builders durations
package kcts.cases.delay.durations

import kcts.*
import kotlin.time.Duration.Companion.nanoseconds
import kotlinx.coroutines.*

// case: delay/durations/delay-rounds-up
fun delayRoundsUp() {
    calls("delays", clockDispatcher("clock")) {
        delay(0.nanoseconds)
        delay(1.nanoseconds)
        delay(1000000.nanoseconds)
        delay(1000001.nanoseconds)
    }
    repeat(3) {
        advance(2)
        runAll()
    }
}

// case: delay/durations/timeout-rounds-up
fun timeoutRoundsUp() {
    calls("timeout", clockDispatcher("clock")) { withTimeout(1500000.nanoseconds) { stall() } }
    advance(2)
    runAll()
}

// case: delay/durations/no-time
fun noTime() {
    calls("call", clockDispatcher("clock")) {
        delay((-1).nanoseconds)
        delay(Long.MIN_VALUE.nanoseconds)
        logEnding("zero") { withTimeout(0.nanoseconds) { log("block") } }
        withTimeout((-1).nanoseconds) { log("block") }
    }
}

// case: delay/durations/least-timeout-runs-its-block
fun leastTimeoutRunsItsBlock() {
    calls("timeout", timedScopeOf()) {
        withTimeout(1.nanoseconds) {
            log("block")
            stall()
        }
    }
    passUntil(0)
    passUntil(1)
}

// case: delay/durations/long-ones-do-not-wrap-around
fun longOnesDoNotWrapAround() {
    calls("call", timedScopeOf()) { withTimeout(Long.MAX_VALUE.nanoseconds) { delay((Long.MAX_VALUE / 4).nanoseconds) } }
    advance(Long.MAX_VALUE / 4 / 1_000_000)
    runAll()
    log("nearly")
    advance(1)
    runAll()
}
