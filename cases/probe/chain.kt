// needs: core probes
package kcts.cases.probe.chain

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun inner(): Any? {
    val result =
        runCatching { suspendCoroutineUninterceptedOrReturn<Any?> { park(named("inner", it)) } }
    logResult("in-inner", result)
    return result.getOrThrow()
}

private fun unwinds(last: Result<Any?>) {
    val outer = suspend {
        suspendCoroutineUninterceptedOrReturn<Any?> { park(named("outer", it)) }
        val result = runCatching { inner() }
        logResult("in-outer", result)
        result.getOrThrow()
    }
    logResult("start") { outer.startCoroutineUninterceptedOrReturn(completion()) }
    watching {
        unpark().resume(Unit)
        unpark().resumeWith(last)
    }
}

// case: probe/resumed/fires-for-each-frame
fun withValue() = unwinds(Result.success(1))

// case: probe/resumed/fires-for-an-exception-too
fun withException() = unwinds(Result.failure(failure("boom")))
