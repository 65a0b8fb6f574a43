// needs: core exceptions jobs builders
package kcts.cases.job.causes

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun lateChildGetsCause(end: Ending) {
    val parent = Job()
    parent.end()
    val cause = causeOf(Job(parent))
    log("child-cause", cause)
    log("its-cause", cause.cause)
}

private fun childrenThrow(vararg exceptions: Throwable) {
    val parent = Job()
    repeat(exceptions.size) { asyncParked(parent) }
    exceptions.forEach { unpark().resumeWithException(it) }
    log("cause", causeOf(parent))
    logSuppressed(causeOf(parent))
}

// case: job/cause/child-of-failed-parent
fun causeChildOfFailedParent() {
    val parent = Job()
    val child = Job(parent)
    parent.completeExceptionally(failure("error"))
    log("child-cause", causeOf(child))
    log("its-cause", causeOf(child).cause)
}

// case: job/cause/late-child-of-failed-parent
fun causeLateChildOfFailedParent() = lateChildGetsCause { completeExceptionally(failure("error")) }

// case: job/cause/late-child-of-cancelled-parent
fun causeLateChildOfCancelledParent() = lateChildGetsCause { cancel(cancellation("stop")) }

// case: job/ensure-active/failed
fun ensureActiveFailed() {
    val job = asyncParked()
    Job(job).completeExceptionally(failure("error"))
    repeat(2) { round ->
        val thrown = runCatching { job.ensureActive() }.exceptionOrNull()
        log("cancellation", thrown is CancellationException)
        log("its-cause", thrown?.let(::original)?.cause)
        if (round == 0) unpark().resume(Unit)
    }
}

// case: job/cause/first-failure-wins
fun causeFirstFailureWins() = childrenThrow(failure("first"), failure("second"))

// case: job/cause/each-failure-is-suppressed-once
fun causeEachFailureIsSuppressedOnce() {
    val first = failure("first")
    val second = failure("second")
    childrenThrow(first, second, cancellation("stop"), first, failure("third"), second)
}

// case: job/cause/failures-after-cancellation
fun causeFailuresAfterCancellation() {
    val parent = asyncParked()
    val body = unpark()
    asyncParked(parent)
    parent.cancel(cancellation("stop"))
    unpark().resumeWithException(failure("first"))
    body.resumeWithException(failure("second"))
    log("cause", causeOf(parent))
    logSuppressed(causeOf(parent))
}

// case: job/cause/cancellation-after-failure
fun causeCancellationAfterFailure() {
    val job = asyncParked()
    Job(job).completeExceptionally(failure("error"))
    job.cancel(cancellation("stop"))
    unpark().resumeWithException(cancellation("thrown"))
    log("cause", causeOf(job))
}

// case: job/cause/first-cancellation-stays
fun causeFirstCancellationStays() {
    val job = asyncParked()
    job.cancel(cancellation("stop"))
    job.cancel(cancellation("again"))
    unpark().resumeWithException(cancellation("thrown"))
    log("cause", causeOf(job))
    logSuppressed(causeOf(job))
}

// case: job/cause/one-failure-suppressed-in-two-trees
fun causeOneFailureSuppressedInTwoTrees() {
    val shared = failure("shared")
    childrenThrow(failure("one"), shared)
    childrenThrow(failure("other"), shared)
}

// case: job/ensure-active/keeps-the-cancellation
fun ensureActiveKeepsTheCancellation() {
    val job = Job()
    val stop = cancellation("stop")
    job.cancel(stop)
    val thrown = runCatching { job.ensureActive() }.exceptionOrNull()?.let(::original)
    log("holds-stop", thrown === stop || thrown?.cause === stop)
}

// case: job/cause/failure-caused-by-the-first-is-kept
fun causeFailureCausedByTheFirstIsKept() {
    val first = failure("first")
    childrenThrow(first, named("second", RuntimeException("second", first)), failure("third"))
}

// case: job/cause/failure-like-the-first-is-kept
fun causeFailureLikeTheFirstIsKept() = childrenThrow(failure("alike"), failure("alike"))
