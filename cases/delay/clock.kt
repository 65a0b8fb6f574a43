// needs: core cancellable dispatchers delay
package kcts.cases.delay.clock

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun beforeAndAfter(milliseconds: Long = 1000): suspend () -> Unit = {
    log("Before")
    delay(milliseconds)
    log("After")
}

private fun delayAtAnEdge(milliseconds: Long) {
    startDelaying(clockDispatcher("clock"), beforeAndAfter(milliseconds))
    advance(Long.MAX_VALUE)
}

private fun waitForTheClock(milliseconds: Long) {
    startDelaying(clockDispatcher("clock"), beforeAndAfter(milliseconds))
    advance(milliseconds - 1)
    runAll()
    log("nearly")
    advance(1)
    runAll()
}

// case: delay/clock/before-and-after
fun clockBeforeAndAfter() = waitForTheClock(1000)

// case: delay/clock/time-over-32-bits
fun clockTimeOver32Bits() = waitForTheClock((1L shl 32) + 1)

// case: delay/clock/needs-no-dispatch
fun clockNeedsNoDispatch() {
    logDispatches()
    startDelaying(clockDispatcher("clock"), beforeAndAfter())
    advance(1000)
    log("advanced")
}

// case: delay/clock/two-delays-then-a-failure
fun clockTwoDelaysThenAFailure() {
    startDelaying(clockDispatcher("clock")) {
        delay(1)
        delay(1L shl 32)
        throw failure("error")
    }
    advance(1)
    advance(1L shl 32)
}

// case: delay/clock/zero
fun clockZero() = delayAtAnEdge(0)

// case: delay/clock/minus-one
fun clockMinusOne() = delayAtAnEdge(-1)

// case: delay/clock/smallest-time
fun clockSmallestTime() = delayAtAnEdge(Long.MIN_VALUE)

// case: delay/clock/almost-largest-time
fun clockAlmostLargestTime() = delayAtAnEdge(Long.MAX_VALUE - 1)
