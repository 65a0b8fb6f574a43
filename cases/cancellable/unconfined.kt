// needs: core create context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.unconfined

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun inEventLoop(steps: CancellableContinuation<Any?>.(Job) -> Unit) {
    val job = Job()
    afterSuspending(job + Dispatchers.Unconfined) {
        suspend { steps(job) }.startCoroutine(Continuation(Dispatchers.Unconfined) { it.getOrThrow() })
    }
}

// case: cancellable/unconfined/withheld-value-goes-to-the-handlers
fun unconfinedWithheldValueGoesToTheHandlers() = inEventLoop { job ->
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") {
        resume("resource") { cause, value, _ ->
            log("on-cancellation", cause)
            log("undelivered", value)
        }
    }
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}

// case: cancellable/unconfined/exception-then-cancel
fun unconfinedExceptionThenCancel() = inEventLoop { job ->
    logOutcome("resume") { resumeWithException(failure("error")) }
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}
