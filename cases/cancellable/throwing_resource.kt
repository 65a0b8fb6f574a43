// needs: core exceptions context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.throwingResource

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun reporting(job: Job): CoroutineContext =
    job + queueDispatcher("queue") + CoroutineExceptionHandler { _, e -> log("reported-cause", e.cause) }

// case: cancellable/resource/throws-inside-resume
fun resourceThrowsInsideResume() {
    val job = Job()
    afterSuspending(reporting(job)) {
        job.cancel(cancellation("stop"))
        logOutcome("resume") { resume("resource") { _, _, _ -> throw failure("error") } }
        runAll()
    }
}

// case: cancellable/resource/both-handlers-throw-at-dispatch
fun resourceBothHandlersThrowAtDispatch() {
    val job = Job()
    afterSuspending(reporting(job)) {
        invokeOnCancellation { throw failure("error") }
        resume("resource") { _, _, _ -> throw failure("error") }
        job.cancel(cancellation("stop"))
        runAll()
    }
}
