// needs: core create safe context interception dispatchers
package kcts.cases.intercept.dispatchers

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Runnable

private suspend fun callee(): Any? {
    val result = runCatching {
        suspendCoroutineUninterceptedOrReturn<Any?> {
            it.intercepted()
            park(it)
        }
    }
    logResult("callee", result)
    return result.getOrThrow()
}

private fun runOn(dispatcher: CoroutineContext) {
    val caller = suspend {
        logResult("at-once") { suspendCoroutine<Any?> { it.resume(1) } }
        val result = runCatching { callee() }
        logResult("caller", result)
        result.getOrThrow()
    }
    logResult("start") { caller.startCoroutineUninterceptedOrReturn(completion(dispatcher)) }
    logOutcome("resume") { unpark().resume(2) }
}

private fun insideATaskOf(dispatcher: CoroutineDispatcher) =
    suspend { runOn(dispatcher) }.startCoroutine(Continuation(dispatcher) {})

private class NeverNeeded : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = false

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        throw failure("dispatched")
    }
}

// case: intercept/bypass/queue
fun bypassesQueue() = runOn(queueDispatcher("queue"))

// case: intercept/bypass/unconfined
fun bypassesUnconfined() = runOn(Dispatchers.Unconfined)

// case: intercept/bypass/unconfined-in-its-loop
fun bypassesUnconfinedInItsLoop() = insideATaskOf(Dispatchers.Unconfined)

// case: intercept/bypass/dispatcher-that-is-not-needed
fun bypassesDispatcherThatIsNotNeeded() = insideATaskOf(NeverNeeded())
