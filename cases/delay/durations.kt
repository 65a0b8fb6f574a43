// needs: core cancellable dispatchers delay builders durations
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
