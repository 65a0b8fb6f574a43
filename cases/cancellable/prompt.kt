// needs: core context cancellable dispatchers jobs
package kcts.cases.cancellable.prompt

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/prompt/resume-run-cancel
fun promptResumeRunCancel() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("first") }
        log("run")
        runAll()
        job.cancel(cancellation("stop"))
        log("job-cancelled")
    }
}

// case: cancellable/prompt/resume-cancel-run
fun promptResumeCancelRun() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/cancel-resume-run
fun promptCancelResumeRun() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        logOutcome("resume") { resume("first") }
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/completed-job-gets-no-value
fun promptCompletedJobGetsNoValue() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        log("job-completed", job.complete())
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/handler-runs-at-dispatch
fun promptHandlerRunsAtDispatch() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/handler-installed-while-queued
fun promptHandlerInstalledWhileQueued() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/handler-installed-after-dispatch
fun promptHandlerInstalledAfterDispatch() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
    }
}

// case: cancellable/prompt/exception-then-cancel
fun promptExceptionThenCancel() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        logOutcome("resume") { resumeWithException(failure("error")) }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/cancel-then-exception
fun promptCancelThenException() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        logOutcome("resume") { resumeWithException(failure("error")) }
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/own-cause-then-job
fun promptOwnCauseThenJob() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("install") { invokeOnCancellation { log("handler", it) } }
        log("cancel", cancel(failure("cause")))
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
    }
}

// case: cancellable/prompt/withheld-value-reads-as-resumed
fun promptWithheldValueReadsAsResumed() {
    val job = Job()
    afterSuspending(job + queueDispatcher("queue")) {
        logOutcome("resume") { resume("first") }
        job.cancel(cancellation("stop"))
        log("job-cancelled")
        log("run")
        runAll()
        logContinuationState("state", this)
        logOutcome("resume") { resume("second") }
    }
}

// case: cancellable/prompt/cancelled-job-does-not-wait
fun promptCancelledJobDoesNotWait() {
    val job = Job()
    job.cancel(cancellation("stop"))
    insideBlock(job + queueDispatcher("queue")) {}
    runAll()
}
