// needs: core context interception
package kcts.cases.intercept.contexts

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun runIn(context: CoroutineContext) {
    val block = suspend {
        log("resumed", suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) })
        "done"
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }
    unpark().resume(7)
}

// case: intercept/context/found-among-other-elements
fun foundAmongOtherElements() =
    runIn(element("a", CaseKey()) + loggingInterceptor() + element("b", CaseKey()))

// case: intercept/context/other-elements-do-not-intercept
fun otherElementsDoNotIntercept() =
    runIn((loggingInterceptor() + element("a", CaseKey())).minusKey(ContinuationInterceptor))
