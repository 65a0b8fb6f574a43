// needs: core jobs deferred equality
package kcts.cases.job.values

import kcts.*
import kcts.cases.job.shared.*
import kotlinx.coroutines.*

/** One caller waits for the value, and another comes when it is there. */
private fun pass(value: Any) {
    val deferred = CompletableDeferred<Any?>()
    startAwait(deferred)
    log("complete", deferred.complete(value))
    logJobState("deferred", deferred)
    startAwait(deferred)
}

// case: job/await/value-whose-equals-throws
fun awaitValueWhoseEqualsThrows() = pass(touchy())

// case: job/await/value-that-equals-everything
fun awaitValueThatEqualsEverything() = pass(liar())

// case: job/await/cancellation-as-value
fun awaitCancellationAsValue() = pass(cancellation("stop"))

// case: job/await/deferred-as-value
fun awaitDeferredAsValue() {
    val inner = named("inner", CompletableDeferred<Any?>())
    inner.completeExceptionally(failure("error"))
    pass(inner)
}

// case: job/await/handle-as-value
fun awaitHandleAsValue() {
    val other = Job()
    pass(named("handle", watch("other", other)))
    other.complete()
}
