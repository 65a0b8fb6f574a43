// needs: core context dispatchers jobs builders
package kcts.cases.builder.scope

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun returns(scope: Scope) {
    enter(scope, queueDispatcher("queue")) { "value" }
    log("called")
    runAll()
}

private fun waitsForChild(scope: Scope) {
    enter(scope, queueDispatcher("queue")) {
        launch(queueDispatcher("elsewhere")) { logged("child") { holds() } }
        "value"
    }
    runAll()
    unpark().resume(1)
    log("resumed")
    runAll()
}

private fun blockEndsLast(scope: Scope) {
    enter(scope, queueDispatcher("queue")) { holds() }
    runAll()
    unpark().resume(1)
    log("resumed")
    runAll()
}

// case: builder/coroutine-scope/returns-in-place
fun coroutineScopeReturnsInPlace() = returns(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/returns-in-place
fun supervisorScopeReturnsInPlace() = returns(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-context-returns-in-place
fun withContextSameContextReturnsInPlace() = returns(Scope.SAME_CONTEXT)

// case: builder/with-context/same-dispatcher-returns-in-place
fun withContextSameDispatcherReturnsInPlace() = returns(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-starts-as-a-task
fun withContextOtherDispatcherStartsAsATask() = returns(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/waits-for-a-child
fun coroutineScopeWaitsForAChild() = waitsForChild(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/waits-for-a-child
fun supervisorScopeWaitsForAChild() = waitsForChild(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-waits-for-a-child
fun withContextSameDispatcherWaitsForAChild() = waitsForChild(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-waits-for-a-child
fun withContextOtherDispatcherWaitsForAChild() = waitsForChild(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/waits-for-a-lazy-child
fun coroutineScopeWaitsForALazyChild() {
    lateinit var child: Job
    enter(Scope.COROUTINE_SCOPE, queueDispatcher("queue")) {
        child = launch(start = CoroutineStart.LAZY) { logged("child") { "value" } }
        "value"
    }
    runAll()
    log("cancelling")
    stop(child)
    runAll()
}

// case: builder/coroutine-scope/continues-in-place
fun coroutineScopeContinuesInPlace() = blockEndsLast(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/continues-in-place
fun supervisorScopeContinuesInPlace() = blockEndsLast(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-continues-in-place
fun withContextSameDispatcherContinuesInPlace() = blockEndsLast(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-continues-as-a-task
fun withContextOtherDispatcherContinuesAsATask() = blockEndsLast(Scope.OTHER_DISPATCHER)

// case: builder/with-context/own-dispatcher-is-no-change
fun withContextOwnDispatcherIsNoChange() {
    val dispatcher = queueDispatcher("queue")
    enterWith(dispatcher, dispatcher + element("element", CaseKey())) { holds() }
    unpark().resumeWithException(failure("error"))
    log("resumed")
}

// case: builder/with-context/same-context-continues-in-place
fun withContextSameContextContinuesInPlace() = blockEndsLast(Scope.SAME_CONTEXT)
