// needs: core context dispatchers delay jobs builders blocking timers
package kcts.cases.delay.loop

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: delay/loop/waits-at-least-the-time
fun loopWaitsAtLeastTheTime() = logOutcome("run-blocking") {
    runBlocking<Unit> {
        val began = nanosNow()
        delay(10)
        logWaited(began, 10)
    }
}

// case: delay/loop/short-overtakes-long-and-huge
fun loopShortOvertakesLongAndHuge() = logOutcome("run-blocking") {
    runBlocking<Unit> {
        val longest = Long.MAX_VALUE
        val times = listOf(HOUR, (1L shl 32) + 1, longest / MILLISECOND - 1, longest / MILLISECOND + 1, longest - 1, longest)
        val job = Job()
        for (time in times) (this + job).launchTimer(time, "too-early")
        delay(3)
        log("short")
        stopJob(job)
        job.join()
    }
}

// case: delay/loop/fires-while-others-yield
fun loopFiresWhileOthersYield() = logOutcome("run-blocking") {
    runBlocking<Unit> {
        val timer = launchTimer(1, "timer")
        while (timer.isActive) yield()
    }
}

// case: delay/loop/cancelled-run-blocking-ends-after-a-delay
fun loopCancelledRunBlockingEndsAfterADelay() {
    for (time in listOf(1, HOUR)) {
        logEnding("run-blocking") {
            runBlocking<Unit> {
                cancel()
                logEnding("delay") { delay(time) }
            }
        }
    }
}
