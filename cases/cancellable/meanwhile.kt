// needs: core context cancellable dispatchers jobs
package kcts.cases.cancellable.meanwhile

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun cancelWith(handler: (Job) -> Unit) {
    val job = Job()
    afterSuspending(job) { invokeOnCancellation { handler(job) } }
    insideBlock(job + Dispatchers.Unconfined) { park(this) }
    job.cancel(cancellation("stop"))
}

// case: cancellable/meanwhile/unconfined-gets-the-value
fun meanwhileUnconfinedGetsTheValue() = cancelWith { unpark().resume("value") }

// case: cancellable/meanwhile/second-cancel-visits-nobody
fun meanwhileSecondCancelVisitsNobody() = cancelWith { job ->
    job.cancel()
    logContinuationState("second", unparkCancellable())
}
