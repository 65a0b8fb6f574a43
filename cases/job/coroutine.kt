// needs: core jobs builders
package kcts.cases.job.coroutine

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun endsWithBody(end: Continuation<Any?>.() -> Unit) {
    val parent = Job()
    val job = asyncParked(parent)
    logJobState("job", job)
    unpark().end()
    logJobState("job", job)
    watch("cause", job)
    logJobState("parent", parent)
    parent.complete()
}

private fun parentWaitsForBody(end: Ending) {
    val parent = Job()
    val child = named("child", asyncParked(parent))
    parent.end()
    logJobState("parent", parent)
    logJobState("child", child)
    log("complete", parent.complete())
    logChildren(parent)
    unpark().resume(Unit)
    watch("cause", parent)
}

private fun bodyEndsBeforeChild(end: Continuation<Any?>.() -> Unit) {
    val job = asyncParked()
    val child = asyncParked(job)
    unpark().end()
    logJobState("job", job)
    logJobState("child", child)
    unpark().resume(Unit)
    watch("cause", job)
}

// case: job/coroutine/body-returns
fun coroutineBodyReturns() = endsWithBody { resume("value") }

// case: job/coroutine/body-throws
fun coroutineBodyThrows() = endsWithBody { resumeWithException(failure("error")) }

// case: job/coroutine/body-throws-cancellation
fun coroutineBodyThrowsCancellation() = endsWithBody { resumeWithException(cancellation("stop")) }

// case: job/coroutine/cancelling-until-body-ends
fun coroutineCancellingUntilBodyEnds() {
    val job = launchParked()
    val caller = Job()
    watch("ended", job)
    startJoin(job, caller)
    job.cancel(cancellation("stop"))
    logJobState("job", job)
    log("start", job.start())
    logOutcome("ensure-active") { job.ensureActive() }
    caller.cancel(cancellation("give-up"))
    unpark().resume(Unit)
    logJobState("job", job)
}

// case: job/coroutine/holds-cancelled-parent
fun coroutineHoldsCancelledParent() = parentWaitsForBody { cancel(cancellation("stop")) }

// case: job/coroutine/holds-failed-parent
fun coroutineHoldsFailedParent() = parentWaitsForBody { completeExceptionally(failure("error")) }

// case: job/coroutine/returns-before-its-child
fun coroutineReturnsBeforeItsChild() = bodyEndsBeforeChild { resume("value") }

// case: job/coroutine/throws-before-its-child
fun coroutineThrowsBeforeItsChild() = bodyEndsBeforeChild { resumeWithException(failure("error")) }

// case: job/attach/to-cancelling
fun attachToCancelling() {
    val parent = asyncParked()
    parent.cancel(cancellation("stop"))
    val child = asyncParked(parent)
    logJobState("child", child)
    unpark().resume(Unit)
    logJobState("parent", parent)
    unpark().resume(Unit)
    logJobState("parent", parent)
}

// case: job/failure/goes-up-at-once
fun failureGoesUpAtOnce() {
    val parent = asyncParked()
    val parentsBody = unpark()
    val child = Job(parent)
    asyncParked(child)
    child.completeExceptionally(failure("error"))
    logJobState("child", child)
    logJobState("parent", parent)
    unpark().resume(Unit)
    logJobState("parent", parent)
    parentsBody.resume(Unit)
    watch("cause", parent)
}

// case: job/failure/after-cancellation-goes-up-late
fun failureAfterCancellationGoesUpLate() {
    val parent = Job()
    val child = asyncParked(parent)
    asyncParked(child)
    child.cancel(cancellation("stop"))
    unpark().resumeWithException(failure("error"))
    logJobState("parent", parent)
    unpark().resume(Unit)
    watch("cause", parent)
}

// case: job/non-cancellable/is-no-parent
fun nonCancellableIsNoParent() {
    val job = asyncParked(NonCancellable)
    val other = asyncParked(NonCancellable)
    unpark().resumeWithException(failure("error"))
    watch("cause", job)
    logJobState("other", other)
    unpark().resume(Unit)
    logJobState("other", other)
}
