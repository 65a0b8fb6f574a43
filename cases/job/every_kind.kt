// needs: core exceptions jobs deferred builders
package kcts.cases.job.everyKind

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** It is completing, and waits for two coroutines that are parked. */
private fun completing(kind: String): Job {
    val job = when (kind) {
        "job" -> Job()
        "supervisor" -> SupervisorJob()
        "deferred" -> CompletableDeferred<Unit>()
        "async" -> asyncParked()
        else -> launchParked(loggingHandler("reported"))
    }
    asyncParked(job)
    asyncParked(job)
    @Suppress("UNCHECKED_CAST")
    when (kind) {
        "launch", "async" -> unpark().resume(Unit)
        "deferred" -> (job as CompletableDeferred<Unit>).complete(Unit)
        else -> (job as CompletableJob).complete()
    }
    return job
}

// case: job/every-kind/keeps-the-given-cause
fun everyKindKeepsTheGivenCause() {
    for (kind in listOf("job", "deferred", "launch", "async", "supervisor")) {
        val job = completing(kind)
        watch(kind, job)
        job.cancel(cancellation("stop"))
        unpark().resume(Unit)
        unpark().resume(Unit)
    }
}

// case: job/every-kind/keeps-both-failures
fun everyKindKeepsBothFailures() {
    for (kind in listOf("job", "deferred", "launch", "async")) {
        val job = completing(kind)
        unpark().resumeWithException(failure("first"))
        unpark().resumeWithException(failure("second"))
        log(kind, causeOf(job))
        log("suppressed", causeOf(job).suppressedExceptions.firstOrNull())
    }
}
