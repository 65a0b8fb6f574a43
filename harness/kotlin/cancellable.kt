// needs: core cancellable
package kcts

import kotlinx.coroutines.CancellableContinuation

/** Logs those of active, completed and cancelled that hold, joined by commas, or `none`. */
fun logContinuationState(kind: String, continuation: CancellableContinuation<*>) =
    logFlags(kind, continuation.isActive, continuation.isCompleted, continuation.isCancelled)

fun unparkCancellable(): CancellableContinuation<Any?> = unpark() as CancellableContinuation<Any?>
