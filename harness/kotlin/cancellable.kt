// needs: core cancellable
package kcts

import kotlinx.coroutines.CancellableContinuation
import kotlinx.coroutines.suspendCancellableCoroutine

/** Logs those of active, completed and cancelled that hold, joined by commas, or `none`. */
fun logContinuationState(kind: String, continuation: CancellableContinuation<*>) =
    logFlags(kind, continuation.isActive, continuation.isCompleted, continuation.isCancelled)

fun unparkCancellable(): CancellableContinuation<Any?> = unpark() as CancellableContinuation<Any?>

/** Parks a cancellable continuation. */
suspend fun stall(): Any? = suspendCancellableCoroutine { park(it) }
