// needs: core cancellable dispatchers
package kcts.cases.cancellable.queued

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/queued/value
fun queuedValue() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("resume") { resume("first") }
    logContinuationState("state", this)
    log("run")
    runAll()
}

// case: cancellable/queued/exception
fun queuedException() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("resume") { resumeWithException(failure("error")) }
    log("run")
    runAll()
}

// case: cancellable/queued/resume-twice
fun queuedResumeTwice() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("resume") { resume("first") }
    logOutcome("resume") { resume("second") }
    log("run")
    runAll()
}

// case: cancellable/queued/resume-then-cancel
fun queuedResumeThenCancel() = afterSuspending(queueDispatcher("queue")) {
    logOutcome("resume") { resume("first") }
    log("cancel", cancel(failure("cause")))
    log("run")
    runAll()
}

// case: cancellable/queued/cancel-then-resume
fun queuedCancelThenResume() = afterSuspending(queueDispatcher("queue")) {
    log("cancel", cancel(failure("cause")))
    logOutcome("resume") { resume("first") }
    log("run")
    runAll()
}

// case: cancellable/queued/resume-inside-block-needs-no-task
fun queuedResumeInsideBlockNeedsNoTask() = insideBlock(queueDispatcher("queue")) {
    logOutcome("resume") { resume("first") }
}
