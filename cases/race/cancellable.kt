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
