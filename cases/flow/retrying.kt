// needs: core context dispatchers jobs builders flows
package kcts.cases.flow.retrying

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private var attempts = 0

private fun failingFlow(): Flow<Int> {
    attempts = 0
    val first = failure("first")
    val later = failure("later")
    return flow { throw if (attempts++ == 0) first else later }
}

// case: flow/retrying/latest-failure-goes-on
fun latestFailureGoesOn() {
    calls("limit") { failingFlow().retry(1).collect { } }
    calls("refusal") {
        failingFlow().retryWhen { cause, _ ->
            log("asked", cause)
            cause.message == "first"
        }.collect { }
    }
}

// case: flow/retrying/largest-limit-is-no-limit
fun largestLimitIsNoLimit() {
    calls("collect") { failingFlow().retry { it.message == "first" }.collect { } }
    calls("collect") { failingFlow().retry(1L shl 32) { it.message == "first" }.collect { } }
}

// case: flow/retrying/attempts-do-not-grow-the-stack
fun attemptsDoNotGrowTheStack() {
    calls("collect") { failingFlow().retry(20000).collect { } }
    runAll()
    log("attempts", attempts)
}

// case: flow/retrying/failure-of-an-own-emit-is-not-handled
fun failureOfAnOwnEmitIsNotHandled() {
    suspend fun FlowCollector<Int>.acts(cause: Throwable): Boolean {
        log("acts", cause)
        emit(1)
        return true
    }
    calls("catch") { failingFlow().catch { acts(it) }.collect { throw failure("downstream") } }
    calls("retry-when") { failingFlow().retryWhen { cause, _ -> acts(cause) }.collect { throw failure("downstream") } }
}

// case: flow/retrying/foreign-cancellation-is-retried
fun foreignCancellationIsRetried() {
    val cancels = flow<Int> {
        log("attempt")
        throw cancellation("stop")
    }
    calls("collect") { cancels.retry(1).collect { } }
}
