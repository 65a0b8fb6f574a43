// needs: core cancellable
package kcts.cases.cancellable.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

/** Starts a coroutine that takes the steps inside the block of its suspension. */
fun insideBlock(
    context: CoroutineContext = EmptyCoroutineContext,
    steps: CancellableContinuation<Any?>.() -> Unit,
) {
    val function = suspend { suspendCancellableCoroutine<Any?> { it.steps() } }
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion(context)) }
}

/** Starts a coroutine, and takes the steps once it has suspended. */
fun afterSuspending(
    context: CoroutineContext = EmptyCoroutineContext,
    steps: CancellableContinuation<Any?>.() -> Unit,
) {
    insideBlock(context) { park(this) }
    unparkCancellable().steps()
}
