// needs: core context dispatchers jobs builders job-helpers flows
package kcts.cases.flow.ends

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/ends/launch-in-is-a-child
fun launchInIsAChild() {
    val parent = Job()
    val job = flow<Int> {
        emit(1)
        awaitCancellation()
    }.onEach { log("got", it) }.launchIn(CaseScope(scopeOf(parent)))
    log("launched")
    runAll()
    parent.cancel()
    runAll()
    logJobState("job", job)
}

// case: flow/ends/launch-in-reports-a-failure
fun launchInReportsAFailure() {
    flow<Int> { throw failure("error") }.launchIn(CaseScope(scopeOf()))
    runAll()
}

// case: flow/ends/on-start-comes-first
fun onStartComesFirst() {
    val numbers = flow<Int> {
        log("upstream")
        emit(3)
    }.onStart { emit(2) }.onStart {
        yield()
        emit(1)
    }
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

// case: flow/ends/on-start-may-fail
fun onStartMayFail() {
    calls("collect") { flow<Int> { log("upstream") }.onStart { throw failure("error") }.collect { } }
}

// case: flow/ends/on-completion-may-emit
fun onCompletionMayEmit() {
    calls("collect") {
        flowOf(1).onCompletion {
            log("cause", it)
            yield()
            emit(2)
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/ends/on-completion-sees-each-end
fun onCompletionSeesEachEnd() {
    calls("upstream") { flow<Int> { throw failure("first") }.onCompletion { log("cause", it) }.collect { } }
    calls("downstream") { flowOf(1).onCompletion { log("cause", it) }.collect { throw failure("second") } }
    calls("stop") { flowOf(1).onCompletion { logCause("cause", it) }.first() }
    val collector = calls("wait") {
        flow<Int> { awaitCancellation() }.onCompletion { logCause("cause", it) }.collect { }
    }
    collector.cancel()
    runAll()
}

// case: flow/ends/no-emit-after-a-failure
fun noEmitAfterAFailure() {
    val numbers = flow<Int> { throw failure("error") }.onCompletion { logEnding("emit") { emit(1) } }
    calls("collect") { numbers.collect { log("got", it) } }
}

// case: flow/ends/on-completion-may-fail
fun onCompletionMayFail() {
    calls("after-success") { flowOf(1).onCompletion { throw failure("action") }.collect { } }
    calls("after-failure") {
        flow<Int> { throw failure("error") }.onCompletion { throw failure("action") }.collect { }
    }
}
