// needs: core
package kcts.cases.result

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Resumes a new coroutine with [result]. It logs what arrives, and returns or throws that. */
fun passThrough(result: Result<Any?>) {
    val echo = suspend {
        val arrived = runCatching { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }
        logResult("resumed", arrived)
        arrived.getOrThrow()
    }
    val started = echo.startCoroutineUninterceptedOrReturn(completion())
    if (started !== COROUTINE_SUSPENDED) logResult("start") { started }
    unpark().resumeWith(result)
}
