// needs: core jobs
package kcts.cases.job.states

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun endsOnce(end: Ending) {
    val job = Job()
    job.end()
    log("complete", job.complete())
    log("fail", job.completeExceptionally(failure("late")))
    job.cancel(cancellation("late-stop"))
    logJobState("job", job)
    watch("cause", job)
}

private fun ensuresActive(end: Ending) {
    val job = Job()
    val context: CoroutineContext = job
    logOutcome("ensure-active") { context.ensureActive() }
    job.end()
    logOutcome("ensure-active") { context.ensureActive() }
}

// case: job/state/completed
fun stateCompleted() {
    val job = Job()
    logJobState("job", job)
    log("start", job.start())
    log("complete", job.complete())
    logJobState("job", job)
    log("start", job.start())
}

// case: job/state/failed
fun stateFailed() {
    val job = Job()
    log("fail", job.completeExceptionally(failure("error")))
    logJobState("job", job)
}

// case: job/state/completed-is-final
fun stateCompletedIsFinal() = endsOnce { complete() }

// case: job/state/failed-is-final
fun stateFailedIsFinal() = endsOnce { completeExceptionally(failure("error")) }

// case: job/state/cancelled-is-final
fun stateCancelledIsFinal() = endsOnce { cancel(cancellation("stop")) }

// case: job/state/cancelled-without-cause
fun stateCancelledWithoutCause() = endsOnce { cancel() }

// case: job/state/completing-refuses-second-ending
fun stateCompletingRefusesSecondEnding() {
    val job = Job()
    val child = Job(job)
    log("complete", job.complete())
    log("complete", job.complete())
    log("fail", job.completeExceptionally(failure("late")))
    logJobState("job", job)
    logOutcome("ensure-active") { job.ensureActive() }
    child.complete()
    logJobState("job", job)
}

// case: job/ensure-active/completed
fun ensureActiveCompleted() = ensuresActive { complete() }

// case: job/ensure-active/cancelled
fun ensureActiveCancelled() = ensuresActive { cancel(cancellation("stop")) }

// case: job/non-cancellable/ignores-calls
fun nonCancellableIgnoresCalls() {
    val job: Job = NonCancellable
    val handle = watch("never", job)
    val child = Job(job)
    job.cancel(cancellation("stop"))
    log("start", job.start())
    logJobState("job", job)
    logJobState("child", child)
    logChildren(job)
    startJoin(job)
    handle.dispose()
    child.complete()
}

// case: job/non-cancellable/is-always-active
fun nonCancellableIsAlwaysActive() {
    val job: Job = NonCancellable
    val child = Job(job)
    Job(job).completeExceptionally(failure("error"))
    logJobState("job", job)
    job.cancel(cancellation("stop"))
    logJobState("job", job)
    logJobState("child", child)
    child.complete()
}
