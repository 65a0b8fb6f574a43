// needs: core exceptions jobs builders
package kcts.cases.job.throwingHandlers

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** Logs what the call threw and its cause, and returns the former. */
private fun logThrown(call: () -> Unit): Throwable {
    val result = runCatching(call)
    logOutcome("end") { result.getOrThrow() }
    val thrown = result.exceptionOrNull() ?: failure("nothing")
    log("its-cause", thrown.cause)
    return thrown
}

private fun wrappedAndRethrown(end: Ending) {
    val job = Job()
    job.invokeOnCompletion { throw failure("broken") }
    logThrown { job.end() }
    logJobState("job", job)
}

private fun reportingCoroutine(): Job = asyncParked(CoroutineExceptionHandler { _, exception ->
    log("reported", exception)
    generateSequence(exception.cause) { it.cause }.forEach { log("its-cause", it) }
})

// case: job/handler/throws-inside-complete
fun handlerThrowsInsideComplete() = wrappedAndRethrown { complete() }

// case: job/handler/throws-inside-cancel
fun handlerThrowsInsideCancel() = wrappedAndRethrown { cancel() }

// case: job/handler/two-throw
fun handlerTwoThrow() {
    val job = Job()
    job.invokeOnCompletion { throw failure("first") }
    watch("between", job)
    job.invokeOnCompletion { throw failure("second") }
    logSuppressed(logThrown { job.complete() })
}

// case: job/handler/throws-inside-install
fun handlerThrowsInsideInstall() {
    val job = Job()
    job.complete()
    logOutcome("install") { job.invokeOnCompletion { throw failure("broken") } }
}

// case: job/handler/of-waiting-parent-throws
fun handlerOfWaitingParentThrows() {
    val parent = Job()
    val child = Job(parent)
    parent.invokeOnCompletion { throw failure("broken") }
    parent.complete()
    watch("after", child)
    log("its-cause", logThrown { child.complete() }.cause?.cause)
}

// case: job/handler/of-coroutine-throws
fun handlerOfCoroutineThrows() {
    val job = reportingCoroutine()
    job.invokeOnCompletion { throw failure("broken") }
    watch("after", job)
    logOutcome("resume") { unpark().resume(Unit) }
    logJobState("job", job)
}

// case: job/handler/of-cancelled-child-throws
fun handlerOfCancelledChildThrows() {
    val parent = reportingCoroutine()
    Job(parent).invokeOnCompletion { throw failure("broken") }
    watch("sibling", Job(parent))
    logOutcome("cancel") { parent.cancel(cancellation("stop")) }
    unpark().resume(Unit)
    watch("cause", parent)
}

// case: job/handler/that-throws-holds-nobody-up
fun handlerThatThrowsHoldsNobodyUp() {
    val parent = Job()
    val child = Job(parent)
    child.invokeOnCompletion { throw failure("broken") }
    startJoin(child)
    parent.complete()
    logThrown { child.complete() }
    logJobState("parent", parent)
}

// case: job/handler/throws-a-cancellation
fun handlerThrowsACancellation() {
    val job = Job()
    job.invokeOnCompletion { throw cancellation("stop") }
    logThrown { job.complete() }
    logJobState("job", job)
}
