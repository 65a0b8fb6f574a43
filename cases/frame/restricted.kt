// needs: core context
package kcts.cases.frame.restricted

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

@RestrictsSuspension
private class Scope {
    suspend fun inner(): Any? =
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }.also { log("inner", it) }
}

private suspend fun Scope.outer(): Any? = inner().also { log("outer", it) }

private fun startRestricted(context: CoroutineContext, block: suspend Scope.() -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(Scope(), completion(context)) }

private fun withEmptyContext(block: suspend Scope.() -> Any?) {
    startRestricted(named("empty", EmptyCoroutineContext), block)
    val frame = unpark()
    log("context", frame.context)
    frame.resume(1)
}

// case: frame/restricted/runs-in-the-empty-context
fun lambdaWithEmptyContext() = withEmptyContext { inner().also { log("outer", it) } }

// case: frame/restricted/reference-runs-in-the-empty-context
fun referenceWithEmptyContext() = withEmptyContext(Scope::outer)

// case: frame/restricted/start-refuses-a-context
fun withAnElement() =
    startRestricted(element("a", CaseKey())) { inner().also { log("outer", it) } }
