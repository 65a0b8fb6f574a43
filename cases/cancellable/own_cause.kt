// needs: core context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.owncause

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

@Suppress("UNUSED_PARAMETER")
private fun logUndelivered(cause: Throwable, value: Any?, context: CoroutineContext) {
    log("on-cancellation", cause)
    log("undelivered", value)
}

private fun lateHandlersAfter(end: CompletableJob.() -> Unit) {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        log("cancel", cancel(failure("cause")))
        log("run")
        runAll()
        job.end()
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("resource", ::logUndelivered) }
    }
}

// case: cancellable/own-cause/after-the-job-is-cancelled
fun afterTheJobIsCancelled() = lateHandlersAfter {
    cancel(cancellation("stop"))
    log("job-cancelled")
}

// case: cancellable/own-cause/after-the-job-has-failed
fun afterTheJobHasFailed() = lateHandlersAfter { log("job-failed", completeExceptionally(failure("failure"))) }

// case: cancellable/own-cause/after-the-job-has-completed
fun afterTheJobHasCompleted() = lateHandlersAfter { log("job-completed", complete()) }
