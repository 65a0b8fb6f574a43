// needs: core create context interception
package kcts.cases.intercept.restricted

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

@RestrictsSuspension
private class Scope {
    suspend fun pause(): Any? = suspendCoroutineUninterceptedOrReturn { frame ->
        logResult("intercepted") { named("frame", frame).intercepted() }
        park(frame)
    }
}

private fun restricted(): suspend Scope.() -> Any? = {
    log("resumed", pause())
    "done"
}

private fun start(context: CoroutineContext) =
    logResult("start") { restricted().startCoroutineUninterceptedOrReturn(Scope(), completion(context)) }

// case: intercept/restricted/runs-in-empty-context
fun runsInEmptyContext() {
    start(EmptyCoroutineContext)
    unpark().resume(7)
}

// case: intercept/restricted/refuses-an-interceptor
fun refusesAnInterceptor() = start(loggingInterceptor())

// case: intercept/restricted/refuses-any-element
fun refusesAnyElement() =
    logOutcome("create") { restricted().createCoroutine(Scope(), completion(element("a", CaseKey()))) }
