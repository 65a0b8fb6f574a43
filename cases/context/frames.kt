// needs: core context
package kcts.cases.context.frames

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun start(element: CaseElement, function: suspend () -> Any?) =
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion(element)) }

private suspend fun callee(key: CaseKey) {
    log("callee", coroutineContext[key])
    suspendCoroutineUninterceptedOrReturn<Unit> { park(it) }
    log("callee", coroutineContext[key])
}

// case: context/coroutine/same-in-every-frame-whoever-resumes
fun sameInEveryFrameWhoeverResumes() {
    val key = CaseKey()
    start(element("a", key)) {
        log("caller", coroutineContext[key])
        callee(key)
        log("caller", coroutineContext[key])
    }
    start(element("a2", key)) {
        unpark().resume(Unit)
        log("resumer", coroutineContext[key])
    }
}

// case: context/coroutine/reaches-a-function-reference
fun reachesAFunctionReference() {
    val key = CaseKey()
    suspend fun looksUp(): Any? = coroutineContext[key]
    start(element("a", key), ::looksUp)
}
