// needs: core threads cancellable
package kcts.cases.race.cancellable

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun suspendedContinuation(): CancellableContinuation<Any?> {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { park(it) } })
    return unparkCancellable()
}

// case: race/cancellable/resume-against-suspension
fun cancellableResumeAgainstSuspension() = resumeAgainstSuspension { block -> suspendCancellableCoroutine(block) }

// case: race/cancellable/resume-against-resume
fun cancellableResumeAgainstResume() = race { resumeOnBothThreads(suspendedContinuation()) }

// case: race/cancellable/resume-against-cancel
fun cancellableResumeAgainstCancel() = race {
    val continuation = suspendedContinuation()
    val stop = cancellation("stop")
    var cancelled = false
    continuation.invokeOnCancellation { log("handler", it) }
    startRival { cancelled = continuation.cancel(stop) }
    continuation.resume(1)
    joinRival()
    log("cancel", cancelled)
}

// case: race/cancellable/handler-against-cancel
fun cancellableHandlerAgainstCancel() = race {
    val continuation = suspendedContinuation()
    val stop = cancellation("stop")
    startRival { continuation.cancel(stop) }
    continuation.invokeOnCancellation { log("handler", it) }
    joinRival()
}

// case: race/cancellable/resume-against-resume-in-the-block
fun cancellableResumeAgainstResumeInTheBlock() = race {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { resumeOnBothThreads(it) } })
}

// case: race/cancellable/resume-against-cancel-in-the-block
fun cancellableResumeAgainstCancelInTheBlock() = race {
    val stop = cancellation("stop")
    var cancelled = false
    val started = startRacer {
        suspendCancellableCoroutine<Any?> { continuation ->
            continuation.invokeOnCancellation { log("handler", it) }
            startRival { cancelled = continuation.cancel(stop) }
            continuation.resume(1)
            joinRival()
            log("cancel", cancelled)
        }
    }
    logResult("start", started)
}

// case: race/cancellable/handler-against-cancel-in-the-block
fun cancellableHandlerAgainstCancelInTheBlock() = race {
    val stop = cancellation("stop")
    var calls = 0
    val started = startRacer {
        suspendCancellableCoroutine<Any?> { continuation ->
            startRival { continuation.cancel(stop) }
            continuation.invokeOnCancellation { calls++ }
        }
    }
    joinRival()
    logResult("start", started)
    log("handler-calls", calls)
}
