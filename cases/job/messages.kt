// needs: core exceptions jobs deferred builders
package kcts.cases.job.messages

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun logInactive(kind: String, job: Job) =
    logMessage(kind, runCatching { job.ensureActive() }.exceptionOrNull() ?: failure("active"))

// case: job/message/cancelled
fun messageCancelled() {
    for (job in listOf(Job(), CompletableDeferred<Any?>(), launchParked())) {
        job.cancel()
        logInactive("message", job)
    }
    unpark().resume(Unit)
}

// case: job/message/completed
fun messageCompleted() {
    val job = Job().apply { complete() }
    logInactive("job", job)
    logInactive("supervisor", SupervisorJob().apply { complete() })
    logInactive("deferred", CompletableDeferred<Any?>().apply { complete(Unit) })
    logMessage("late-child", causeOf(Job(job)))
}

// case: job/message/failed
fun messageFailed() {
    val job = asyncParked()
    val child = Job(job)
    Job(job).completeExceptionally(failure("error"))
    logMessage("child", causeOf(child))
    logInactive("job", job)
    logMessage("late-child", causeOf(Job(job)))
    unpark().resume(Unit)
    logInactive("job", job)
    logMessage("late-child", causeOf(Job(job)))
}
