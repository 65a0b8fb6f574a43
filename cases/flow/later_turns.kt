// needs: core context dispatchers jobs builders flows
// What holds for the first value or the first attempt also holds for a later one.
package kcts.cases.flow.laterturns

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/later-turns/operators-remember-a-failed-emission
fun operatorsRememberAFailedEmission() {
    val tries: suspend FlowCollector<Int>.() -> Unit = { logEnding("emit") { emit(1) } }
    val forms = listOf(
        flowOf(1, 2).transform<Int, Int> { tries() },
        flowOf<Int>().onStart { repeat(2) { tries() } },
        flowOf<Int>().onCompletion { repeat(2) { tries() } },
    )
    for (form in forms) {
        form.onEach { throw failure("error") }.launchIn(CaseScope(scopeOf()))
        runAll()
    }
}

/** The third attempt is the first to emit, and the collector ends it. */
private fun endTheThirdAttempt(action: suspend () -> Unit) {
    val early = failure("early")
    var attempts = 0
    val up = flow {
        emit(1)
        emit(2)
    }.onStart { if (++attempts <= 2) throw early }
    fun agrees(cause: Throwable): Boolean {
        logCause("asked", cause)
        return cause === early
    }
    for (form in listOf(up.retry(3) { agrees(it) }, up.retryWhen { cause, _ -> agrees(cause) })) {
        attempts = 0
        calls("collect") { form.collect { action() } }
        runAll()
    }
}

// case: flow/later-turns/retry-still-ignores-the-downstream
fun retryStillIgnoresTheDownstream() = endTheThirdAttempt { throw failure("error") }

// case: flow/later-turns/retry-still-ignores-the-cancellation
fun retryStillIgnoresTheCancellation() = endTheThirdAttempt { currentCoroutineContext().cancel() }
