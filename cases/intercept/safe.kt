// needs: core create safe interception
package kcts.cases.intercept.safe

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun suspends() = suspend {
    log("resumed", suspendCoroutine<Any?> { park(it) })
    "done"
}

// case: intercept/start/same-wrapper-serves-suspend-coroutine
fun sameWrapperServesSuspendCoroutine() {
    suspends().startCoroutine(completion(loggingInterceptor()))
    unpark().resume(7)
}

// case: intercept/asking/safe-continuation-is-not-intercepted
fun safeContinuationIsNotIntercepted() {
    logResult("start") { suspends().startCoroutineUninterceptedOrReturn(completion(loggingInterceptor())) }
    val continuation = named("safe", unpark())
    logResult("intercepted") { continuation.intercepted() }
    continuation.resume(7)
}
