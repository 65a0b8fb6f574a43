// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.scopeCancel

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun cancelledBefore(scope: Scope) {
    val caller = cancelledJob()
    enter(scope, contextWith(caller)) { "value" }
    runAll()
}

private fun cancelledInQueue(scope: Scope) {
    val caller = Job()
    enter(scope, contextWith(caller)) { "value" }
    stop(caller)
    runAll()
}

private fun cancelledWhileWaiting(scope: Scope) {
    val caller = Job()
    enter(scope, contextWith(caller)) { waits() }
    runAll()
    stop(caller)
    runAll()
}

private fun cancelledUnnoticed(scope: Scope) {
    val caller = Job()
    enter(scope, contextWith(caller)) { holds() }
    runAll()
    stop(caller)
    runAll()
    unpark().resume(1)
    runAll()
}

private fun cancelsItself(scope: Scope) {
    val caller = Job()
    enter(scope, contextWith(caller)) {
        stop(coroutineContext.job)
        "value"
    }
    runAll()
    logJobState("caller", caller)
    caller.complete()
}

// case: builder/coroutine-scope/runs-for-a-cancelled-caller
fun coroutineScopeRunsForACancelledCaller() = cancelledBefore(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/runs-for-a-cancelled-caller
fun supervisorScopeRunsForACancelledCaller() = cancelledBefore(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-context-refuses-a-cancelled-caller
fun withContextSameContextRefusesACancelledCaller() = cancelledBefore(Scope.SAME_CONTEXT)

// case: builder/with-context/same-dispatcher-refuses-a-cancelled-caller
fun withContextSameDispatcherRefusesACancelledCaller() = cancelledBefore(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-refuses-a-cancelled-caller
fun withContextOtherDispatcherRefusesACancelledCaller() = cancelledBefore(Scope.OTHER_DISPATCHER)

// case: builder/with-context/other-dispatcher-cancelled-in-the-queue
fun withContextOtherDispatcherCancelledInTheQueue() = cancelledInQueue(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/cancelled-while-suspended
fun coroutineScopeCancelledWhileSuspended() = cancelledWhileWaiting(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/cancelled-while-suspended
fun supervisorScopeCancelledWhileSuspended() = cancelledWhileWaiting(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-cancelled-while-suspended
fun withContextSameDispatcherCancelledWhileSuspended() = cancelledWhileWaiting(Scope.SAME_DISPATCHER)

// case: builder/coroutine-scope/cancelled-and-loses-the-value
fun coroutineScopeCancelledAndLosesTheValue() = cancelledUnnoticed(Scope.COROUTINE_SCOPE)

// case: builder/with-context/other-dispatcher-cancelled-and-loses-the-value
fun withContextOtherDispatcherCancelledAndLosesTheValue() = cancelledUnnoticed(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/cancels-its-own-job
fun coroutineScopeCancelsItsOwnJob() = cancelsItself(Scope.COROUTINE_SCOPE)

// case: builder/with-context/other-dispatcher-cancelled-while-suspended
fun withContextOtherDispatcherCancelledWhileSuspended() = cancelledWhileWaiting(Scope.OTHER_DISPATCHER)

// case: builder/supervisor-scope/cancelled-and-loses-the-value
fun supervisorScopeCancelledAndLosesTheValue() = cancelledUnnoticed(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-cancelled-and-loses-the-value
fun withContextSameDispatcherCancelledAndLosesTheValue() = cancelledUnnoticed(Scope.SAME_DISPATCHER)

// case: builder/supervisor-scope/cancels-its-own-job
fun supervisorScopeCancelsItsOwnJob() = cancelsItself(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-cancels-its-own-job
fun withContextSameDispatcherCancelsItsOwnJob() = cancelsItself(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-cancels-its-own-job
fun withContextOtherDispatcherCancelsItsOwnJob() = cancelsItself(Scope.OTHER_DISPATCHER)
