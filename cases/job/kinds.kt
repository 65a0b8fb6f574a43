// needs: core context jobs builders
package kcts.cases.job.kinds

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** A launch under a root Job() throws it. */
private fun childThrows(exception: Throwable) {
    val parent = Job()
    val child = launchParked(parent + loggingHandler("reported"))
    unpark().resumeWithException(exception)
    watch("cause", child)
    logJobState("parent", parent)
    parent.complete()
}

// case: job/cancel/caused-by-a-failure-is-no-failure
fun cancelCausedByAFailureIsNoFailure() = childThrows(named("stop", CancellationException("stop", failure("error"))))

// case: job/failure/caused-by-a-cancellation-goes-up
fun failureCausedByACancellationGoesUp() = childThrows(named("error", RuntimeException("error", cancellation("stop"))))

// case: job/failure/illegal-state-goes-up
fun failureIllegalStateGoesUp() = childThrows(named("error", IllegalStateException("error")))
