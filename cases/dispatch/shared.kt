// needs: core
package kcts.cases.dispatch.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

fun waitingBlock(): suspend () -> Any? = {
    log("before")
    suspendCoroutine<Any?> { park(it) }
}

/** startCoroutine, with a completion that logs only a failure. */
fun startQuietly(context: CoroutineContext, block: suspend () -> Any?) =
    block.startCoroutine(Continuation(context) { result -> result.onFailure { log("failed", it) } })

/** Runs the block on this thread until it suspends, and logs `start`, and later `completion`. */
fun startInPlace(context: CoroutineContext, block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }
