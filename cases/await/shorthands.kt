// needs: core exceptions jobs job-helpers
package kcts.cases.await.shorthands

import kcts.*
import kotlinx.coroutines.*

private fun cancelBy(call: CoroutineScope.(Job) -> Unit) {
    val job = Job()
    val scope = CoroutineScope(job)
    job.invokeOnCompletion { log("its-cause", it?.cause) }
    log("active", scope.isActive)
    scope.call(job)
    log("active", scope.isActive)
}

// case: await/shorthands/cancel-with-a-message
fun cancelWithAMessage() {
    cancelBy { job -> job.cancel("message") }
    cancelBy { job -> job.cancel("message", failure("error")) }
    cancelBy { cancel("message") }
    cancelBy { cancel("message", failure("error")) }
}
