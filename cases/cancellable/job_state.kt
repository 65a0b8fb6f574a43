// needs: core create context cancellable dispatchers jobs
package kcts.cases.cancellable.jobState

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun callUnder(job: Job) {
    val block = suspend {
        logEnding("call") {
            suspendCancellableCoroutine<Any?> { it.invokeOnCancellation { cause -> logCause("handler", cause) } }
        }
    }
    block.startCoroutine(Continuation(job + queueDispatcher("queue")) { it.getOrThrow() })
    runAll()
}

// case: cancellable/job/ended-job-still-calls-the-handler
fun jobEndedJobStillCallsTheHandler() {
    callUnder(Job().apply { cancel() })
    callUnder(Job().apply { completeExceptionally(failure("failure")) })
    callUnder(Job().apply { complete() })
}

// case: cancellable/job/completing-job-cancels-nothing
fun jobCompletingJobCancelsNothing() {
    val job = Job()
    val child = Job(job)
    val context = job + queueDispatcher("queue")
    afterSuspending(context) {
        job.complete()
        resume("first")
    }
    runAll()
    afterSuspending(context) {}
    runAll()
    log("child-completes")
    child.complete()
    runAll()
}
