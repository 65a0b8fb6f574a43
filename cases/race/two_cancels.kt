// needs: core threads cancellable
package kcts.cases.race.twoCancels

import kcts.*
import kcts.cases.race.shared.*
import kotlinx.coroutines.*

// case: race/cancellable/cancel-against-cancel
fun cancellableCancelAgainstCancel() = race {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { park(it) } })
    val continuation = unparkCancellable()
    val cause = cancellation("mine")
    val rivalsCause = cancellation("theirs")
    var rivalCancelled = false
    continuation.invokeOnCancellation { log("handler", it) }
    startRival { rivalCancelled = continuation.cancel(rivalsCause) }
    val cancelled = continuation.cancel(cause)
    joinRival()
    log("cancel", cancelled)
    log("rival", rivalCancelled)
}
