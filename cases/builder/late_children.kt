// needs: core context dispatchers jobs builders
package kcts.cases.builder.lateChildren

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun whileItWaits(scope: Scope) {
    lateinit var scopeJob: Job
    fun parkedChild() = CaseScope(contextWith(scopeJob)).launch(start = CoroutineStart.UNDISPATCHED) {
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }
    }
    fun addChildAndEndBoth() {
        logJobState("late", parkedChild())
        proceed()
        log("first-has-ended")
        proceed()
    }
    val leavesAChild: Body = {
        scopeJob = coroutineContext.job
        parkedChild()
        "value"
    }
    val caller = enterAndRun(scope, leavesAChild)
    addChildAndEndBoth()
    caller.complete()
    stop(enterAndRun(scope, leavesAChild))
    addChildAndEndBoth()
}

// case: builder/late-children/of-coroutine-scope
fun ofCoroutineScope() = whileItWaits(Scope.COROUTINE_SCOPE)

// case: builder/late-children/of-supervisor-scope
fun ofSupervisorScope() = whileItWaits(Scope.SUPERVISOR_SCOPE)

// case: builder/late-children/of-with-context
fun ofWithContext() = whileItWaits(Scope.SAME_DISPATCHER)

// case: builder/late-children/on-another-dispatcher
fun onAnotherDispatcher() = whileItWaits(Scope.OTHER_DISPATCHER)
