// needs: core safe
package kcts.cases.safe.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Starts a coroutine that logs the outcome of suspendCoroutine(block) and returns "done". */
fun start(completion: Continuation<Any?> = completion(), block: (Continuation<Any?>) -> Unit) {
    val coroutine = suspend {
        logResult("call") { suspendCoroutine(block) }
        "done"
    }
    logResult("start") { coroutine.startCoroutineUninterceptedOrReturn(completion) }
}
