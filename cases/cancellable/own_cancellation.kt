// needs: core context cancellable dispatchers jobs
package kcts.cases.cancellable.ownCancellation

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CancellableContinuation<Any?>.failWithOwn() =
    logOutcome("resume") { resumeWithException(cancellation("own")) }

private fun stop(job: Job) {
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}

private fun queued(context: CoroutineContext, steps: CancellableContinuation<Any?>.() -> Unit) {
    afterSuspending(context + queueDispatcher("queue"), steps)
    log("run")
    runAll()
}

private fun queuedUnderJob(steps: CancellableContinuation<Any?>.(Job) -> Unit) {
    val job = Job()
    queued(job) { steps(job) }
}

// case: cancellable/own-cancellation/resumed-before-the-job-is-cancelled
fun resumedBeforeTheJobIsCancelled() = queuedUnderJob { job ->
    failWithOwn()
    stop(job)
}

// case: cancellable/own-cancellation/resumed-after-the-job-is-cancelled
fun resumedAfterTheJobIsCancelled() = queuedUnderJob { job ->
    stop(job)
    failWithOwn()
}

// case: cancellable/own-cancellation/cancelled-before-the-job-is
fun cancelledBeforeTheJobIs() = queuedUnderJob { job ->
    log("cancel", cancel(cancellation("own")))
    stop(job)
}

// case: cancellable/own-cancellation/resumed-inside-the-block
fun resumedInsideTheBlock() {
    val job = Job()
    insideBlock(job) {
        failWithOwn()
        stop(job)
    }
}

// case: cancellable/own-cancellation/forgives-no-second-resume
fun forgivesNoSecondResume() = queued(EmptyCoroutineContext) {
    failWithOwn()
    logOutcome("resume") { resume("first") }
}

// case: cancellable/own-cancellation/is-refused-as-a-second-resume
fun isRefusedAsASecondResume() = queued(EmptyCoroutineContext) {
    logOutcome("resume") { resume("first") }
    failWithOwn()
}
