// needs: core exceptions timeouts jobs builders
package kcts.cases.job.timeouts

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** Only the runtime can make one. */
private fun timeout(name: String): CancellationException {
    val job = asyncIn(EmptyCoroutineContext, CoroutineStart.UNDISPATCHED) { withTimeout(0) { log("body") } }
    return named(name, causeOf(job) as CancellationException)
}

private fun endsWith(first: CancellationException, second: CancellationException, third: Throwable) {
    val job = asyncParked()
    job.cancel(first)
    job.cancel(second)
    unpark().resumeWithException(third)
    log("cause", causeOf(job))
    logSuppressed(causeOf(job))
}

// case: job/cause/second-timeout-wins
fun causeSecondTimeoutWins() = endsWith(timeout("first"), timeout("second"), timeout("third"))

// case: job/cause/only-timeout-stays
fun causeOnlyTimeoutStays() {
    val first = timeout("first")
    endsWith(first, cancellation("stop"), first)
}

// case: job/cause/cancellation-stays-before-timeouts
fun causeCancellationStaysBeforeTimeouts() = endsWith(cancellation("stop"), timeout("first"), timeout("second"))

// case: job/cause/failure-after-timeouts
fun causeFailureAfterTimeouts() = endsWith(timeout("first"), timeout("second"), failure("error"))

// case: job/cause/repeated-timeout-is-passed-over
fun causeRepeatedTimeoutIsPassedOver() {
    val first = timeout("first")
    endsWith(first, first, timeout("second"))
}
