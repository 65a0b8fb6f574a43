// needs: core jobs deferred builders
package kcts.cases.job.nonCancellable

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun startShielded(caller: Job): CompletableDeferred<Any?> {
    val gate = CompletableDeferred<Any?>()
    startLogged("start", caller) {
        withContext(NonCancellable) {
            runCatching { gate.await() }.also { logResult("inside", it) }.getOrThrow()
        }
    }
    return gate
}

private fun cancelledBefore(open: CompletableDeferred<Any?>.() -> Unit) {
    val caller = Job()
    caller.cancel(cancellation("give-up"))
    startShielded(caller).open()
}

// case: job/non-cancellable/suspends-after-cancellation
fun nonCancellableSuspendsAfterCancellation() = cancelledBefore { complete("value") }

// case: job/non-cancellable/fails-after-cancellation
fun nonCancellableFailsAfterCancellation() = cancelledBefore { completeExceptionally(failure("error")) }

// case: job/non-cancellable/outlasts-cancellation
fun nonCancellableOutlastsCancellation() {
    val caller = Job()
    val gate = startShielded(caller)
    caller.cancel(cancellation("give-up"))
    log("cancelled")
    gate.complete("value")
}
