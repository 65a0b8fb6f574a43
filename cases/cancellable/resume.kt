// needs: core cancellable
package kcts.cases.cancellable.resume

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/resume/value
fun resumeValue() = afterSuspending {
    logContinuationState("state", this)
    logOutcome("resume") { resume("first") }
    logContinuationState("state", this)
}

// case: cancellable/resume/exception
fun resumeException() = afterSuspending {
    logOutcome("resume") { resumeWithException(failure("error")) }
    logContinuationState("state", this)
}

// case: cancellable/resume/cancellation-exception-is-no-cancel
fun resumeCancellationExceptionIsNoCancel() = afterSuspending {
    resumeWithException(cancellation("stop"))
    logContinuationState("state", this)
}

// case: cancellable/resume/value-inside-block
fun resumeValueInsideBlock() = insideBlock {
    logContinuationState("state", this)
    logOutcome("resume") { resume("first") }
    logContinuationState("state", this)
}

// case: cancellable/resume/exception-inside-block
fun resumeExceptionInsideBlock() = insideBlock {
    logOutcome("resume") { resumeWithException(failure("error")) }
}

// case: cancellable/resume/twice
fun resumeTwice() = afterSuspending {
    logOutcome("resume") { resume("first") }
    logOutcome("resume") { resume("second") }
    logOutcome("resume") { resumeWithException(failure("error")) }
}

// case: cancellable/resume/value-after-exception
fun resumeValueAfterException() = afterSuspending {
    logOutcome("resume") { resumeWithException(failure("error")) }
    logOutcome("resume") { resume("first") }
}

// case: cancellable/resume/twice-inside-block
fun resumeTwiceInsideBlock() = insideBlock {
    logOutcome("resume") { resume("first") }
    logOutcome("resume") { resume("second") }
}

// case: cancellable/resume/block-throws
fun resumeBlockThrows() = insideBlock { throw failure("error") }

// case: cancellable/resume/block-resumes-then-throws
fun resumeBlockResumesThenThrows() = insideBlock {
    resume("first")
    throw failure("error")
}
