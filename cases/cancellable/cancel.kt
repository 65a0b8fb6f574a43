// needs: core cancellable
package kcts.cases.cancellable.cancel

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/cancel/with-cause
fun cancelWithCause() = afterSuspending {
    log("cancel", cancel(failure("cause")))
    logContinuationState("state", this)
}

// case: cancellable/cancel/without-cause
fun cancelWithoutCause() = afterSuspending {
    log("cancel", cancel())
}

// case: cancellable/cancel/inside-block
fun cancelInsideBlock() = insideBlock {
    log("cancel", cancel(failure("cause")))
}

// case: cancellable/cancel/twice-inside-block
fun cancelTwiceInsideBlock() = insideBlock {
    log("cancel", cancel(failure("cause")))
    log("cancel", cancel(failure("other")))
}

// case: cancellable/cancel/after-value
fun cancelAfterValue() = afterSuspending {
    logOutcome("resume") { resume("first") }
    log("cancel", cancel(failure("cause")))
    logContinuationState("state", this)
}

// case: cancellable/cancel/after-exception
fun cancelAfterException() = afterSuspending {
    logOutcome("resume") { resumeWithException(failure("error")) }
    log("cancel", cancel(failure("cause")))
    logContinuationState("state", this)
}

// case: cancellable/cancel/then-value
fun cancelThenValue() = afterSuspending {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("first") }
    logContinuationState("state", this)
}

// case: cancellable/cancel/then-exception-inside-block
fun cancelThenExceptionInsideBlock() = insideBlock {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resumeWithException(failure("error")) }
}

// case: cancellable/cancel/then-two-resumes
fun cancelThenTwoResumes() = afterSuspending {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("first") }
    logOutcome("resume") { resume("second") }
}

// case: cancellable/cancel/cancellation-with-a-cause
fun cancelCancellationWithACause() = afterSuspending {
    log("cancel", cancel(named("stop", CancellationException("stop", failure("error")))))
}
