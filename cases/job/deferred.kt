// needs: core jobs deferred
package kcts.cases.job.deferred

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun givesResult(end: CompletableDeferred<Any?>.() -> Boolean) {
    val deferred = CompletableDeferred<Any?>()
    startAwait(deferred)
    log("complete", deferred.end())
    log("complete", deferred.complete("late"))
    logJobState("deferred", deferred)
    startAwait(deferred)
    startAwait(deferred)
}

private fun valueWaitsForChild(end: Ending) {
    val deferred = CompletableDeferred<Any?>()
    val child = Job(deferred)
    log("complete", deferred.complete("value"))
    startAwait(deferred)
    child.end()
}

private fun callerCancelledBefore(end: CompletableDeferred<Any?>.() -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    caller.cancel(cancellation("give-up"))
    startAwait(deferred, caller)
    deferred.end()
    startAwait(deferred, caller)
}

// case: job/await/value
fun awaitValue() = givesResult { complete("value") }

// case: job/await/failure
fun awaitFailure() = givesResult { completeExceptionally(failure("error")) }

// case: job/await/null
fun awaitNull() {
    val deferred = CompletableDeferred<Any?>()
    startAwait(deferred)
    startAwait(deferred)
    log("complete", deferred.complete(null))
    log("complete", deferred.completeExceptionally(failure("late")))
    startAwait(deferred)
}

// case: job/await/exception-as-value
fun awaitExceptionAsValue() {
    val deferred = CompletableDeferred<Any?>()
    deferred.complete(failure("error"))
    logJobState("deferred", deferred)
    startAwait(deferred)
}

// case: job/await/cancelled
fun awaitCancelled() {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    startAwait(deferred, caller)
    deferred.cancel(cancellation("stop"))
    log("complete", deferred.complete("late"))
    logJobState("caller", caller)
    caller.complete()
}

// case: job/await/value-waits-for-child
fun awaitValueWaitsForChild() = valueWaitsForChild { complete() }

// case: job/await/child-failure-replaces-value
fun awaitChildFailureReplacesValue() = valueWaitsForChild { completeExceptionally(failure("error")) }

// case: job/await/cancelled-by-failed-parent
fun awaitCancelledByFailedParent() {
    val parent = Job()
    val deferred = CompletableDeferred<Any?>(parent)
    parent.completeExceptionally(failure("error"))
    startAwait(deferred)
}

// case: job/await/caller-cancelled-meanwhile
fun awaitCallerCancelledMeanwhile() {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    startAwait(deferred, caller)
    caller.cancel(cancellation("stop"))
    logJobState("deferred", deferred)
    log("complete", deferred.complete("value"))
    startAwait(deferred)
}

// case: job/await/cancelled-caller-gets-ready-value
fun awaitCancelledCallerGetsReadyValue() = callerCancelledBefore { complete("value") }

// case: job/await/cancelled-caller-gets-ready-failure
fun awaitCancelledCallerGetsReadyFailure() = callerCancelledBefore { completeExceptionally(failure("error")) }

// case: job/await/parent-of-failing-child
fun awaitParentOfFailingChild() {
    val parent = Job()
    val deferred = CompletableDeferred<Any?>(parent)
    startAwait(deferred, parent)
    deferred.completeExceptionally(failure("error"))
    watch("parent-cause", parent)
}
