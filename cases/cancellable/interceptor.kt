// needs: core context interception cancellable jobs
package kcts.cases.cancellable.interceptor

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun heldBack(steps: CancellableContinuation<Any?>.(Job) -> Unit) {
    var passOn = {}
    val holding = interceptor(
        intercept = { wrapped ->
            wrapper(wrapped) { result ->
                logResult("intercepted", result)
                passOn = { wrapped.resumeWith(result) }
            }
        },
        release = {},
    )
    val job = Job()
    afterSuspending(job + holding) { steps(job) }
    passOn()
}

// case: cancellable/interceptor/gets-the-cancellation
fun interceptorGetsTheCancellation() = heldBack { job ->
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}

// case: cancellable/interceptor/does-not-cancel-promptly
fun interceptorDoesNotCancelPromptly() = heldBack { job ->
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") { resume("first") }
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}

// case: cancellable/interceptor/throws-before-the-block
fun interceptorThrowsBeforeTheBlock() =
    insideBlock(interceptor(intercept = { throw failure("error") }, release = {})) {
        logContinuationState("state", this)
    }
