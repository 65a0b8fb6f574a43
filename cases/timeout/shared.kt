// needs: core context cancellable timeouts
package kcts.cases.timeout.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

/** Runs the block on this thread until it suspends, and logs `start`, and later `completion`. */
fun startBlock(context: CoroutineContext, block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }

fun giveResult(): Any? {
    log("block")
    return "result"
}

/** Logs what the call returns or throws, and passes that on. */
inline fun reporting(kind: String, call: () -> Any?): Any? =
    runCatching(call).also { logResult(kind, it) }.getOrThrow()

suspend fun waitCancellably(kind: String = "block"): Any? =
    reporting(kind) { suspendCancellableCoroutine<Any?> { park(it) } }

/** The suspension is neither cancellable nor dispatched. */
suspend fun waitRaw(kind: String = "block"): Any? =
    reporting(kind) { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }
