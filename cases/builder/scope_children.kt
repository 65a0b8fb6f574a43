// needs: core exceptions context cancellable dispatchers jobs builders
package kcts.cases.builder.scopeChildren

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.leaveSlowAndQuick(): Any? {
    launch(start = CoroutineStart.UNDISPATCHED) { logged("slow") { holds() } }
    launch(start = CoroutineStart.UNDISPATCHED) { logged("quick") { waits() } }
    return "value"
}

private fun cancelledWithChildren(scope: Scope) {
    stop(enterAndRun(scope) { leaveSlowAndQuick() })
    runAll()
    log("idle")
    unpark().resume(1)
    runAll()
}

private fun childrenFail(scope: Scope) {
    val caller = enterAndRun(scope) {
        async(start = CoroutineStart.UNDISPATCHED) { logged("async") { holds() } }
        launch(start = CoroutineStart.UNDISPATCHED) { logged("launch") { holds() } }
        "value"
    }
    val first = failure("first")
    unpark().resumeWithException(first)
    runAll()
    unpark().resumeWithException(failure("second"))
    runAll()
    log("suppressed", first.suppressedExceptions.firstOrNull())
    caller.complete()
}

private fun childIsCancelled(scope: Scope) {
    val caller = enterAndRun(scope) { leaveSlowAndQuick() }
    unpark().resumeWithException(cancellation("stop"))
    runAll()
    unpark().resume(1)
    runAll()
    caller.complete()
}

// case: builder/coroutine-scope/cancelled-and-waits-for-children
fun coroutineScopeCancelledAndWaitsForChildren() = cancelledWithChildren(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/cancelled-and-waits-for-children
fun supervisorScopeCancelledAndWaitsForChildren() = cancelledWithChildren(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-cancelled-and-waits-for-children
fun withContextSameDispatcherCancelledAndWaitsForChildren() = cancelledWithChildren(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-cancelled-and-waits-for-children
fun withContextOtherDispatcherCancelledAndWaitsForChildren() = cancelledWithChildren(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/late-failures-replace-the-value
fun coroutineScopeLateFailuresReplaceTheValue() = childrenFail(Scope.COROUTINE_SCOPE)

// case: builder/with-context/same-dispatcher-late-failures-replace-the-value
fun withContextSameDispatcherLateFailuresReplaceTheValue() = childrenFail(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-late-failures-replace-the-value
fun withContextOtherDispatcherLateFailuresReplaceTheValue() = childrenFail(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/outlasts-a-cancelled-child
fun coroutineScopeOutlastsACancelledChild() = childIsCancelled(Scope.COROUTINE_SCOPE)

// case: builder/with-context/same-dispatcher-outlasts-a-cancelled-child
fun withContextSameDispatcherOutlastsACancelledChild() = childIsCancelled(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-outlasts-a-cancelled-child
fun withContextOtherDispatcherOutlastsACancelledChild() = childIsCancelled(Scope.OTHER_DISPATCHER)
