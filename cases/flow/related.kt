// needs: core exceptions context dispatchers jobs builders flows delay channels channel-flows merged-flows timed-flows job-helpers sharing
// Two exceptions stay two, although one is the cause of the other or they look alike.
package kcts.cases.flow.related

import kcts.*
import kcts.cases.flow.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun failureOf(name: String, cause: Throwable?): Throwable = named(name, RuntimeException(name, cause))

private fun alike(cause: Throwable?) = Pair(failureOf("earlier", cause), named("later", RuntimeException("earlier", cause)))

private fun failingCleanup(exception: Throwable) = flow<Int> {
    try {
        emit(1)
    } finally {
        throw exception
    }
}

private fun collect(kind: String, flow: Flow<Any>, action: () -> Unit) {
    calls(kind, timedScopeOf()) { flow.collect { action() } }
    passAPeriod()
}

private fun laterSupersedes(logsSuppressed: Boolean = true, related: () -> Pair<Throwable, Throwable>) {
    fun acts() = false.also { log("acts") }
    for (name in listOf("on-completion", "catch", "retry", "retry-when")) {
        val (earlier, later) = related()
        val up = failingCleanup(later)
        val flow = when (name) {
            "catch" -> up.catch { acts() }
            "retry" -> up.retry(1) { acts() }
            "retry-when" -> up.retryWhen { _, _ -> acts() }
            else -> flowOf(1).onCompletion { throw later }
        }
        calls(name) { flow.collect { throw earlier } }
        runAll()
        if (name != "on-completion" && logsSuppressed) log("suppressed", later.suppressedExceptions.firstOrNull())
    }
}

private fun oneAndNoEnd() = flow<Int> {
    emit(1)
    awaitCancellation()
}

private fun wrappingItsEnd() = oneAndNoEnd().onCompletion { throw failureOf("wrapper", it) }

/** The collector stops at its first value, or is cancelled after it. */
private fun cleanupWrapsItsEnd(stops: Boolean) {
    for (each in everyOperator()) {
        val job = calls(each.name, timedScopeOf()) { each.through(wrappingItsEnd()).first { stops } }
        passAPeriod()
        if (!stops) job.cancel()
        runAll()
    }
}

/** A failure wraps a cancellation, and then a cancellation wraps a failure. */
private fun throwingAWrapper() = listOf(
    flow<Int> { throw failureOf("wrapper", cancellation("stop")) },
    flow<Int> { throw named("wrapper", CancellationException("wrapper", failure("error"))) },
)

// case: flow/related/later-wraps-the-earlier
fun laterWrapsTheEarlier() = laterSupersedes { failure("earlier").let { Pair(it, failureOf("later", it)) } }

// case: flow/related/earlier-wraps-the-later
fun earlierWrapsTheLater() = laterSupersedes(logsSuppressed = false) { failure("later").let { Pair(failureOf("earlier", it), it) } }

// case: flow/related/same-class-and-message
fun sameClassAndMessage() = laterSupersedes { alike(null) }

// case: flow/related/same-message-and-cause
fun sameMessageAndCause() = laterSupersedes { alike(failure("cause")) }

// case: flow/related/upstream-wraps-a-cancellation
fun upstreamWrapsACancellation() {
    for (each in everyOperator()) collect(each.name, each.through(flow { throw failureOf("wrapper", cancellation("stop")) })) { }
}

// case: flow/related/collector-wraps-a-failure
fun collectorWrapsAFailure() {
    for (each in everyOperator()) {
        collect(each.name, each.through(oneAndNoEnd())) { throw named("stop", CancellationException("stop", failure("error"))) }
    }
}

// case: flow/related/cleanup-wraps-the-cancellation
fun cleanupWrapsTheCancellation() = cleanupWrapsItsEnd(stops = false)

// case: flow/related/cleanup-wraps-the-stop-of-first
fun cleanupWrapsTheStopOfFirst() = cleanupWrapsItsEnd(stops = true)

// case: flow/related/cleanup-wraps-the-stop-of-an-operator
fun cleanupWrapsTheStopOfAnOperator() {
    collect("take", wrappingItsEnd().take(1)) { }
    collect("take-while", wrappingItsEnd().takeWhile { false }) { }
    collect("zip", wrappingItsEnd().zip(flowOf(1)) { _, _ -> }) { }
    collect("zip-second", flowOf(1).zip(wrappingItsEnd()) { _, _ -> }) { }
}

// case: flow/related/handlers-get-the-wrapper
fun handlersGetTheWrapper() {
    fun logs(given: Any?) = false.also { log("given", given) }
    for (up in throwingAWrapper()) {
        val flow = up.retry(1) { logs(it) }.retryWhen { cause, _ -> logs(cause) }
        calls("collect") { flow.onCompletion { logs(it) }.catch { logs(it) }.collect { logs(it) } }
        runAll()
    }
}

// case: flow/related/sharing-goes-by-the-wrapper
fun sharingGoesByTheWrapper() {
    for (up in throwingAWrapper()) {
        val job = Job()
        up.shareIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, 0)
        runAll()
        logFlags("scope", job.isActive, job.isCompleted, job.isCancelled)
        job.cancel()
    }
}
