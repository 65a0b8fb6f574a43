// needs: core cancellable jobs
package kcts.cases.cancellable.job

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/job/cancelled
fun jobCancelled() {
    val job = Job()
    afterSuspending(job) {
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        logContinuationState("state", this)
        logOutcome("resume") { resume("first") }
    }
}

// case: cancellable/job/completed
fun jobCompleted() {
    val job = Job()
    afterSuspending(job) {
        log("job-completed", job.complete())
    }
}

// case: cancellable/job/failed
fun jobFailed() {
    val job = Job()
    afterSuspending(job) {
        log("job-failed", job.completeExceptionally(failure("failure")))
    }
}

// case: cancellable/job/cancelled-inside-block
fun jobCancelledInsideBlock() {
    val job = Job()
    insideBlock(job) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        logContinuationState("state", this)
    }
}

// case: cancellable/job/cancels-those-that-still-wait
fun jobCancelsThoseThatStillWait() {
    val job = Job()
    var cancelled = 0
    val waiting = List(3) {
        insideBlock(job) { park(this) }
        unparkCancellable().apply { invokeOnCancellation { cancelled++ } }
    }
    waiting[1].resume("first")
    job.cancel(cancellation("stop"))
    log("handlers", cancelled)
    logContinuationState("second", waiting[1])
}

// case: cancellable/job/survives-cancelled-continuation
fun jobSurvivesCancelledContinuation() {
    val job = Job()
    afterSuspending(job) {
        log("cancel", cancel(failure("cause")))
        logJobState("job", job)
        log("job-completed", job.complete())
    }
}

// case: cancellable/job/survives-exception
fun jobSurvivesException() {
    val job = Job()
    afterSuspending(job) {
        logOutcome("resume") { resumeWithException(failure("error")) }
        logJobState("job", job)
        log("job-completed", job.complete())
    }
}

// case: cancellable/job/cancelled-before-the-call
fun jobCancelledBeforeTheCall() {
    val job = Job()
    job.cancel(cancellation("stop"))
    insideBlock(job) {
        logContinuationState("state", this)
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("first") }
    }
}

// case: cancellable/job/completed-before-the-call
fun jobCompletedBeforeTheCall() {
    val job = Job()
    job.complete()
    insideBlock(job) {
        logContinuationState("state", this)
    }
}

// case: cancellable/job/cancelled-inside-block-after-value
fun jobCancelledInsideBlockAfterValue() {
    val job = Job()
    insideBlock(job) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/job/cancelled-inside-block-after-exception
fun jobCancelledInsideBlockAfterException() {
    val job = Job()
    insideBlock(job) {
        logOutcome("resume") { resumeWithException(failure("error")) }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/job/active-job-lets-value-through
fun jobActiveJobLetsValueThrough() {
    val job = Job()
    insideBlock(job) {
        logOutcome("resume") { resume("first") }
    }
}

// case: cancellable/job/ignored-exception-is-not-reported
fun jobIgnoredExceptionIsNotReported() = afterSuspending(loggingHandler("reported")) {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resumeWithException(failure("error")) }
}
