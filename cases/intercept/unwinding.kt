// needs: core interception
package kcts.cases.intercept.unwinding

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Frame 2 of five never asks for a wrapper, and the interceptor declines its second request. */
private class Chain {
    val wrappers = mutableListOf<Continuation<*>>()
    var requests = 0
    var depth = 0

    fun wrap(frame: Continuation<Any?>): Continuation<Any?> =
        if (++requests == 2 || requests > 5) frame else wrapper(frame) { frame.resumeWith(it) }.also { wrappers.add(it) }

    fun release(wrapper: Continuation<*>) {
        if (!wrappers.remove(wrapper)) log("stray-release")
    }

    suspend fun nest(): String {
        if (++depth != 2) suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) }
        if (depth < 5) nest()
        return "done"
    }
}

private fun unwind(last: Result<Any?>) {
    val chain = Chain()
    val block = suspend { chain.nest() }
    val context = interceptor({ chain.wrap(it) }, { chain.release(it) })
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }
    while (chain.depth < 5) unpark().resume(Unit)
    unpark().resumeWith(last)
    log("all-released", chain.wrappers.size == 0)
}

// case: intercept/unwinding/releases-callers-that-return
fun releasesCallersThatReturn() = unwind(Result.success(Unit))

// case: intercept/unwinding/releases-callers-that-throw
fun releasesCallersThatThrow() = unwind(Result.failure(failure("boom")))
