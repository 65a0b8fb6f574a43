// needs: core context cancellable dispatchers jobs builders flows
package kcts.cases.flow.violations

import kcts.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/violations/from-another-dispatcher
fun fromAnotherDispatcher() {
    val other = queueDispatcher("other")
    calls("collect") {
        flow<Int> {
            emit(1)
            withContext(other) { emit(2) }
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/violations/with-another-element
fun withAnotherElement() {
    val extra = element("extra", CaseKey())
    calls("collect") { flow<Int> { withContext(extra) { emit(1) } }.collect { log("got", it) } }
    runAll()
}

// case: flow/violations/with-a-replaced-element
fun withAReplacedElement() {
    val key = CaseKey()
    val replacement = element("second", key)
    calls("collect", scopeOf() + element("first", key)) {
        flow<Int> { withContext(replacement) { emit(1) } }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/violations/after-another-context-is-fine
fun afterAnotherContextIsFine() {
    val other = queueDispatcher("other")
    calls("collect") {
        flow<Int> {
            withContext(other) { log("there") }
            emit(1)
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/violations/from-a-child
fun fromAChild() {
    calls("collect") {
        flow<Int> {
            coroutineScope {
                launch { emit(1) }
                log("launched")
            }
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/violations/from-a-scope-is-fine
fun fromAScopeIsFine() {
    calls("collect") {
        flow<Int> {
            coroutineScope {
                emit(1)
                coroutineScope { emit(2) }
            }
            emit(3)
        }.collect { log("got", it) }
    }
    runAll()
}

// case: flow/violations/from-a-transform
fun fromATransform() {
    val other = queueDispatcher("other")
    calls("collect") { flowOf(1).transform { withContext(other) { emit(it) } }.collect { log("got", it) } }
    runAll()
}

// case: flow/violations/after-a-swallowed-failure
fun afterASwallowedFailure() {
    val numbers = flow<Int> {
        logEnding("first") { emit(1) }
        emit(2)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            throw failure("error")
        }
    }
}

// case: flow/violations/after-a-later-failure
fun afterALaterFailure() {
    val numbers = flow<Int> {
        logEnding("first") { emit(1) }
        emit(2)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            stall()
            throw failure("error")
        }
    }
    proceed()
}

// case: flow/violations/after-an-early-stop
fun afterAnEarlyStop() {
    val numbers = flow<Int> { try { emit(1) } finally { emit(2) } }
    calls("collect") { numbers.take(1).collect { log("got", it) } }
}

// case: flow/violations/swallowed-failure-is-lost
fun swallowedFailureIsLost() {
    calls("collect") { flow<Int> { logEnding("emit") { emit(1) } }.collect { throw failure("error") } }
}

// case: flow/violations/from-a-supervisor-scope-is-fine
fun fromASupervisorScopeIsFine() {
    val numbers = flow<Int> {
        supervisorScope {
            emit(1)
            coroutineScope { emit(2) }
        }
    }
    calls("collect") { numbers.collect { log("got", it) } }
    runAll()
}

private fun emitAfterAGoodOne(kind: String, code: suspend CoroutineScope.(FlowCollector<Int>) -> Unit) {
    val numbers = flow<Int> {
        coroutineScope {
            emit(1)
            coroutineScope { code(this@flow) }
        }
    }
    calls(kind) { numbers.collect { log("got", it) } }
    runAll()
}

// case: flow/violations/from-any-other-job
fun fromAnyOtherJob() {
    emitAfterAGoodOne("undispatched") { launch(start = CoroutineStart.UNDISPATCHED) { it.emit(2) } }
    emitAfterAGoodOne("scope-in-a-child") { launch { coroutineScope { it.emit(2) } } }
    emitAfterAGoodOne("non-cancellable") { withContext(NonCancellable) { it.emit(2) } }
}

// case: flow/violations/after-a-failure-in-a-scope
fun afterAFailureInAScope() {
    val numbers = flow<Int> {
        logEnding("first") { coroutineScope { emit(1) } }
        logEnding("second") { coroutineScope { emit(2) } }
        emit(3)
    }
    calls("collect") {
        numbers.collect {
            log("got", it)
            throw failure("error")
        }
    }
    runAll()
}

// case: flow/violations/collector-without-a-job
fun collectorWithoutAJob() {
    val numbers = flow<Int> {
        coroutineScope {
            emit(1)
            launch { emit(2) }
        }
    }
    val collects = suspend { numbers.collect { log("got", it) } }
    logResult("start") { collects.startCoroutineUninterceptedOrReturn(completion(queueDispatcher("queue"))) }
    runAll()
}
