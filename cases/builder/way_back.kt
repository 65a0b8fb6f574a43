// needs: core context dispatchers jobs builders
package kcts.cases.builder.wayBack

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun endThenCancel(scope: Scope, ending: Result<Any?>, body: Body) {
    val caller = Job()
    enter(scope, contextWith(caller), body)
    runAll()
    // What holds is resumed in place, so only the caller is left in the queue.
    unpark().resumeWith(ending)
    log("cancelling")
    stop(caller)
    runAll()
}

private fun afterChild(scope: Scope) = endThenCancel(scope, Result.success(1)) {
    launch(queueDispatcher("elsewhere"), CoroutineStart.UNDISPATCHED) { logged("child") { holds() } }
    "value"
}

private fun afterBlock(scope: Scope) = endThenCancel(scope, Result.success(1)) { holds() }

private fun afterFailure(scope: Scope) = endThenCancel(scope, Result.failure(failure("error"))) { holds() }

// case: builder/coroutine-scope/value-is-lost-on-the-way-back
fun coroutineScopeValueIsLostOnTheWayBack() = afterChild(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/value-is-lost-on-the-way-back
fun supervisorScopeValueIsLostOnTheWayBack() = afterChild(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-value-is-lost-on-the-way-back
fun withContextSameDispatcherValueIsLostOnTheWayBack() = afterChild(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-value-is-lost-on-the-way-back
fun withContextOtherDispatcherValueIsLostOnTheWayBack() = afterBlock(Scope.OTHER_DISPATCHER)

// case: builder/with-context/other-dispatcher-failure-survives-the-way-back
fun withContextOtherDispatcherFailureSurvivesTheWayBack() = afterFailure(Scope.OTHER_DISPATCHER)

private fun cancelThenFail(dispatcher: CoroutineContext) {
    val caller = Job()
    enter(Scope.OTHER_DISPATCHER, contextWith(caller) + dispatcher) { holds() }
    runAll()
    stop(caller)
    unpark().resumeWithException(failure("error"))
    runAll()
}

// case: builder/with-context/failure-is-lost-to-a-cancelled-unconfined-caller
fun withContextFailureIsLostToACancelledUnconfinedCaller() = cancelThenFail(Dispatchers.Unconfined)

// case: builder/with-context/failure-reaches-a-caller-that-was-cancelled-first
fun withContextFailureReachesACallerThatWasCancelledFirst() = cancelThenFail(EmptyCoroutineContext)
