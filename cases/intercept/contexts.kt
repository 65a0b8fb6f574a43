// needs: core context interception
package kcts.cases.intercept.contexts

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun start(context: CoroutineContext) {
    val block = suspend {
        log("resumed", suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) })
        "done"
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }
}

private fun runIn(context: CoroutineContext) {
    start(context)
    unpark().resume(7)
}

// case: intercept/context/found-among-other-elements
fun foundAmongOtherElements() =
    runIn(element("a", CaseKey()) + loggingInterceptor() + element("b", CaseKey()))

// case: intercept/context/other-elements-do-not-intercept
fun otherElementsDoNotIntercept() =
    runIn((loggingInterceptor() + element("a", CaseKey())).minusKey(ContinuationInterceptor))

// case: intercept/context/reaches-the-wrapper
fun reachesTheWrapper() {
    val key = CaseKey()
    start(element("a", key) + loggingInterceptor())
    log("element", unpark().context[key])
}
