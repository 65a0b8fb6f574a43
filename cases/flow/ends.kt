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

// case: flow/ends/launch-in-gives-its-own-job
fun launchInGivesItsOwnJob() {
    val parent = Job()
    val waits = flow<Int> {
        log("begins")
        awaitCancellation()
    }
    val cancelled = waits.launchIn(CaseScope(scopeOf(parent)))
    runAll()
    cancelled.cancel()
    runAll()
    logJobState("parent", parent)
    parent.cancel()
    val late = waits.launchIn(CaseScope(scopeOf(parent)))
    runAll()
    logJobState("late", late)
}

// case: flow/ends/on-completion-sees-no-handled-end
fun onCompletionSeesNoHandledEnd() {
    val taken = flowOf(1, 2).take(1)
    val caught = flow<Int> { throw failure("error") }.catch { }
    calls("taken") { taken.onCompletion { logCause("cause", it) }.collect { } }
    calls("caught") { caught.onCompletion { logCause("cause", it) }.collect { } }
}

// case: flow/ends/on-completion-acts-once
fun onCompletionActsOnce() {
    val numbers = flowOf<Int>().onCompletion {
        logCause("cause", it)
        emit(1)
    }
    calls("collect") { numbers.collect { throw failure("error") } }
}

// case: flow/ends/no-emit-after-any-bad-end
fun noEmitAfterAnyBadEnd() {
    val one = flowOf(1).onCompletion { logEnding("emit") { emit(2) } }
    calls("downstream") {
        one.collect {
            log("got", it)
            throw failure("error")
        }
    }
    calls("stop") { one.first() }
    val waits = flow<Int> { awaitCancellation() }.onCompletion { logEnding("emit") { emit(2) } }
    val collector = calls("wait") { waits.collect { log("got", it) } }
    collector.cancel()
    runAll()
}
