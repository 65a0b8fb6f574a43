// needs: core context cancellable on-cancellation dispatchers jobs builders
package kcts.cases.cancellable.late_handler

import kcts.*
import kotlinx.coroutines.*

// case: cancellable/late-handler/after-a-withheld-resource
fun afterAWithheldResource() {
    val job = calls("call") { stall() }
    val continuation = unparkCancellable()
    continuation.resume(1) { _, _, _ -> log("lost") }
    job.cancel()
    runAll()
    continuation.invokeOnCancellation { logCause("handler", it) }
    log("installed")
}
