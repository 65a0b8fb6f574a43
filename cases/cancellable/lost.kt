// needs: core context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.lost

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun losesNull(resumesFirst: Boolean, endJob: CompletableJob.() -> Unit) {
    val job = Job()
    val key = CaseKey()
    val completion = Continuation<Any?>(element("element", key) + job + queueDispatcher("queue")) {
        logEnding("completion") { it.getOrThrow() }
    }
    logResult("start") { suspend { stall() }.startCoroutineUninterceptedOrReturn(completion) }
    val continuation = unparkCancellable()
    continuation.invokeOnCancellation { logCause("handler", it) }
    gatherEvents()
    if (!resumesFirst) job.endJob()
    continuation.resume(null as Any?) { cause, value, context ->
        logCause("on-cancellation", cause)
        log("undelivered", value)
        log("in-context", context[key])
    }
    if (resumesFirst) job.endJob()
    runAll()
    logGathered()
}

// case: cancellable/lost/resumed-and-job-fails
fun lostResumedAndJobFails() = losesNull(resumesFirst = true) { completeExceptionally(failure("failure")) }

// case: cancellable/lost/resumed-and-job-completes
fun lostResumedAndJobCompletes() = losesNull(resumesFirst = true) { complete() }

// case: cancellable/lost/job-fails-and-resumed
fun lostJobFailsAndResumed() = losesNull(resumesFirst = false) { completeExceptionally(failure("failure")) }

// case: cancellable/lost/job-completes-and-resumed
fun lostJobCompletesAndResumed() = losesNull(resumesFirst = false) { complete() }
