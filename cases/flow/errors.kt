// needs: core context cancellable dispatchers jobs builders job-helpers channels flows channel-flows
package kcts.cases.flow.errors

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: flow/errors/catch-may-emit
fun catchMayEmit() {
    val numbers = flow<Int> {
        emit(1)
        throw failure("error")
    }.catch {
        log("caught", it)
        yield()
        emit(2)
    }
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

// case: flow/errors/catch-may-throw
fun catchMayThrow() {
    val numbers = flow<Int> { throw failure("first") }.catch { throw failure("second") }.catch {
        log("caught", it)
        throw it
    }
    calls("collect") { numbers.collect { } }
    calls("quiet") { flowOf(1).catch { log("caught", it) }.collect { } }
}

// case: flow/errors/catch-ignores-the-downstream
fun catchIgnoresTheDownstream() {
    calls("collect") {
        flowOf(1).catch { log("caught", it) }.collect {
            yield()
            throw failure("error")
        }
    }
    runAll()
    calls("take") { flowOf(1, 2).catch { log("caught", it) }.take(1).collect { } }
}

// case: flow/errors/catch-ignores-a-failing-cleanup
fun catchIgnoresAFailingCleanup() {
    val numbers = flow<Int> { try { emit(1) } finally { throw failure("cleanup") } }.catch { log("caught", it) }
    calls("collect") { numbers.collect { throw failure("error") } }
    calls("take") { numbers.take(1).collect { } }
}

// case: flow/errors/failure-beats-a-cleanup-that-is-cancelled
fun failureBeatsACleanupThatIsCancelled() {
    val stop = cancellation("stop")
    val numbers = flow<Int> { try { emit(1) } finally { throw stop } }.catch { log("caught", it) }
    calls("collect") { numbers.collect { throw failure("error") } }
}

// case: flow/errors/catch-ignores-the-own-cancellation
fun catchIgnoresTheOwnCancellation() {
    val collector = calls("collect") {
        flow<Int> { awaitCancellation() }.catch { logCause("caught", it) }.collect { }
    }
    collector.cancel()
    runAll()
}

// case: flow/errors/catch-ignores-the-failure-of-a-sibling
fun catchIgnoresTheFailureOfASibling() {
    val numbers = flow<Int> { awaitCancellation() }.catch { logCause("caught", it) }
    calls("scope") {
        coroutineScope {
            launch {
                stall()
                throw failure("error")
            }
            numbers.collect { }
        }
    }
    runAll()
    proceed()
}

// case: flow/errors/catch-takes-a-failure-after-a-cancellation
fun catchTakesAFailureAfterACancellation() {
    val numbers = flow<Int> { try { awaitCancellation() } finally { throw failure("error") } }.catch {
        log("caught", it)
    }
    val collector = calls("collect") { numbers.collect { } }
    collector.cancel()
    runAll()
}

// case: flow/errors/retry-ends-with-a-success
fun retryEndsWithASuccess() {
    val outcomes = Channel<Int>(2)
    outcomes.trySend(1)
    outcomes.trySend(2)
    val numbers = flow<Int> {
        outcomes.receiveAsFlow().take(1).collect {
            if (it == 1) throw failure("error")
            emit(it)
        }
    }
    calls("collect") { numbers.retry(5) { true }.collect { log("got", it) } }
}

// case: flow/errors/catch-takes-another-cancellation
fun catchTakesAnotherCancellation() {
    val stop = cancellation("stop")
    calls("collect") { flow<Int> { throw stop }.catch { log("caught", it) }.collect { } }
}

// case: flow/errors/retry-counts-its-attempts
fun retryCountsItsAttempts() {
    val numbers = flow<Int> {
        emit(1)
        throw failure("error")
    }.retry(2) {
        log("retry", it)
        true
    }
    calls("collect") { numbers.collect { log("got", it) } }
    logOutcome("none") { flowOf(1).retry(0) { true } }
}

// case: flow/errors/retry-asks-its-predicate
fun retryAsksItsPredicate() {
    calls("refuses") {
        flow<Int> {
            log("attempt")
            throw failure("error")
        }.retry(2) {
            yield()
            false
        }.collect { }
    }
    runAll()
    calls("throws") { flow<Int> { throw failure("error") }.retry(2) { throw failure("predicate") }.collect { } }
}

// case: flow/errors/retry-ignores-the-downstream
fun retryIgnoresTheDownstream() {
    calls("fails") {
        flowOf(1).retry(2) {
            log("retry")
            true
        }.collect { throw failure("error") }
    }
    val collector = calls("waits") {
        flow<Int> { awaitCancellation() }.retry(2) {
            log("retry")
            true
        }.collect { }
    }
    collector.cancel()
    runAll()
}

// case: flow/errors/retry-when-numbers-from-zero
fun retryWhenNumbersFromZero() {
    val numbers = flow<Int> { throw failure("error") }.retryWhen { _, attempt ->
        log("attempt", attempt)
        emit(7)
        true
    }
    calls("collect") { numbers.take(3).collect { log("got", it) } }
}
