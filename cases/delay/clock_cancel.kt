// needs: core context cancellable dispatchers delay jobs
package kcts.cases.delay.clockCancel

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun startUnderJob(clock: CoroutineDispatcher, milliseconds: Long): Job =
    Job().also { job -> startDelaying(job + clock) { delay(milliseconds) } }

// case: delay/clock/cancel-removes-only-its-own-timer
fun clockCancelRemovesOnlyItsOwnTimer() {
    val clock = clockDispatcher("clock")
    val first = startUnderJob(clock, 10)
    val second = startUnderJob(clock, 20)
    stopJob(first)
    log("job-cancelled")
    runAll()
    advance(20)
    runAll()
    stopJob(second)
    runAll()
}

// case: delay/clock/largest-time-waits-for-cancel
fun clockLargestTimeWaitsForCancel() {
    val job = startUnderJob(clockDispatcher("clock"), Long.MAX_VALUE)
    advance(Long.MAX_VALUE)
    stopJob(job)
    runAll()
}

// case: delay/clock/cancelled-before
fun clockCancelledBefore() {
    val job = Job()
    stopJob(job)
    startDelaying(job + clockDispatcher("clock")) { delay(10) }
    runAll()
}

// case: delay/clock/zero-ignores-cancellation
fun clockZeroIgnoresCancellation() {
    val job = Job()
    stopJob(job)
    logJobState("job", job)
    startDelaying(job + clockDispatcher("clock")) { delay(0) }
}
