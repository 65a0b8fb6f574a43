// needs: core exceptions context cancellable dispatchers jobs
package kcts.cases.cancellable.throwingHandler

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun reporting(job: Job): CoroutineContext =
    job + queueDispatcher("queue") + CoroutineExceptionHandler { _, e -> log("reported-cause", e.cause) }

// case: cancellable/handler/throws-inside-cancel
fun handlerThrowsInsideCancel() {
    val job = Job()
    afterSuspending(reporting(job)) {
        invokeOnCancellation { throw failure("error") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        runAll()
    }
}

// case: cancellable/handler/throws-inside-install
fun handlerThrowsInsideInstall() {
    val job = Job()
    afterSuspending(reporting(job)) {
        job.cancel(cancellation("stop"))
        logOutcome("install") { invokeOnCancellation { throw failure("error") } }
        runAll()
    }
}

// case: cancellable/handler/throws-at-dispatch
fun handlerThrowsAtDispatch() {
    val job = Job()
    afterSuspending(reporting(job)) {
        invokeOnCancellation { throw failure("error") }
        resume("first")
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        runAll()
    }
}

// case: cancellable/handler/throws-a-cancellation
fun handlerThrowsACancellation() {
    val job = Job()
    afterSuspending(reporting(job)) {
        invokeOnCancellation { throw cancellation("stop") }
        log("cancel", cancel(failure("cause")))
        runAll()
        logJobState("job", job)
        job.complete()
    }
}
