// needs: core context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.resource

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

@Suppress("UNUSED_PARAMETER")
private fun logUndelivered(cause: Throwable, value: Any?, context: CoroutineContext) {
    log("on-cancellation", cause)
    log("undelivered", value)
}

// case: cancellable/resource/delivered
fun resourceDelivered() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("resource", ::logUndelivered) }
        log("run")
        runAll()
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/resource/cancelled-before
fun resourceCancelledBefore() = afterSuspending(queueDispatcher("queue")) {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("resource", ::logUndelivered) }
    log("run")
    runAll()
}

// case: cancellable/resource/cancelled-before-without-cause
fun resourceCancelledBeforeWithoutCause() = afterSuspending {
    log("cancel", cancel())
    logOutcome("resume") { resume("resource", ::logUndelivered) }
}

// case: cancellable/resource/withheld-at-dispatch
fun resourceWithheldAtDispatch() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("resource", ::logUndelivered) }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/resource/handler-then-on-cancellation-then-throw
fun resourceHandlerThenOnCancellationThenThrow() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("resource", ::logUndelivered) }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/resource/withheld-inside-block
fun resourceWithheldInsideBlock() {
    val job = Job()
    insideBlock(job) {
        logOutcome("resume") { resume("resource", ::logUndelivered) }
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/resource/refused-after-resume
fun resourceRefusedAfterResume() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        logOutcome("resume") { resume("resource", ::logUndelivered) }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/resource/refused-after-ignored-resume
fun resourceRefusedAfterIgnoredResume() = afterSuspending {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("first") }
    logOutcome("resume") { resume("resource", ::logUndelivered) }
}

// case: cancellable/resource/gets-the-context
fun resourceGetsTheContext() {
    val job = named("job", Job())
    afterSuspending(job) {
        job.cancel(cancellation("stop"))
        resume("resource") { _, _, context -> log("job-in-context", context[Job]) }
    }
}

// case: cancellable/resource/delivered-despite-a-late-cancel
fun resourceDeliveredDespiteALateCancel() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") { resume("resource", ::logUndelivered) }
    log("cancel", cancel(failure("cause")))
    logContinuationState("state", this)
    log("run")
    runAll()
}

// case: cancellable/resource/cancelled-inside-block
fun resourceCancelledInsideBlock() = insideBlock {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("resource", ::logUndelivered) }
}
