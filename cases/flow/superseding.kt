// needs: core exceptions context dispatchers jobs builders flows
package kcts.cases.flow.superseding

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun failingCleanup(exception: Throwable) = flow<Int> {
    try {
        emit(1)
    } finally {
        throw exception
    }
}

private fun collectFailing(kind: String, flow: Flow<Int>, later: Throwable) {
    calls(kind) { flow.collect { throw failure("downstream") } }
    runAll()
    log("suppressed", later.suppressedExceptions.firstOrNull())
}

// case: flow/superseding/cleanup-suppresses-the-downstream
fun cleanupSuppressesTheDownstream() {
    fun acts() = false.also { log("acts") }
    val first = failure("first")
    collectFailing("catch", failingCleanup(first).catch { acts() }, first)
    val second = failure("second")
    collectFailing("retry", failingCleanup(second).retry(1) { acts() }, second)
    val third = failure("third")
    collectFailing("retry-when", failingCleanup(third).retryWhen { _, _ -> acts() }, third)
}

// case: flow/superseding/on-completion-suppresses-its-cause
fun onCompletionSuppressesItsCause() {
    val one = flowOf(1)
    val fails = flow<Int> { throw failure("upstream") }
    val first = failure("first")
    collectFailing("collect", one.onCompletion { throw first }, first)
    val second = failure("second")
    collectFailing("collect", fails.onCompletion { throw second }, second)
    calls("stop") {
        one.onCompletion {
            yield()
            throw failure("third")
        }.first()
    }
    runAll()
}

// case: flow/superseding/cleanup-supersedes-a-refusal
fun cleanupSupersedesARefusal() {
    val numbers = failingCleanup(failure("error"))
    calls("take-while") { numbers.takeWhile { false }.collect { log("got", it) } }
    calls("first") { numbers.first { true } }
}
