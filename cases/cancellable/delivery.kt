// needs: core context cancellable on-cancellation dispatchers jobs
package kcts.cases.cancellable.delivery

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CancellableContinuation<Any?>.installAndResume() {
    logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    logOutcome("resume") {
        resume("resource") { cause, value, _ ->
            log("on-cancellation", cause)
            log("undelivered", value)
        }
    }
}

private fun continuesInPlace(context: CoroutineContext) {
    val job = Job()
    afterSuspending(job + context) {
        installAndResume()
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/delivery/without-a-dispatcher
fun deliveryWithoutADispatcher() = continuesInPlace(EmptyCoroutineContext)

// case: cancellable/delivery/on-unconfined
fun deliveryOnUnconfined() = continuesInPlace(Dispatchers.Unconfined)

// case: cancellable/delivery/inside-the-block
fun deliveryInsideTheBlock() = insideBlock(Job()) { installAndResume() }
