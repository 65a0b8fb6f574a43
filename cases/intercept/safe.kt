// needs: core create safe interception
package kcts.cases.intercept.safe

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: intercept/start/same-wrapper-serves-suspend-coroutine
fun sameWrapperServesSuspendCoroutine() {
    val block = suspend {
        log("resumed", suspendCoroutine<Any?> { park(it) })
        "done"
    }
    block.startCoroutine(completion(loggingInterceptor()))
    val continuation = named("safe", unpark())
    logResult("intercepted") { continuation.intercepted() }
    continuation.resume(7)
}
