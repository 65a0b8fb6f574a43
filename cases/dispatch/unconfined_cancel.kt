// needs: core create context cancellable dispatchers jobs
package kcts.cases.dispatch.unconfinedCancel

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun cancelJob(job: Job) {
    job.cancel(cancellation("stop"))
    log("job-cancelled")
}

private fun cancelInTheLoopOf(dispatcher: CoroutineDispatcher) {
    val job = Job()
    startInPlace(job + dispatcher) { suspendCancellableCoroutine<Any?> { park(it) } }
    startQuietly(dispatcher) {
        unpark().resume("value")
        cancelJob(job)
    }
}

// case: dispatch/unconfined/throws-inside-cancel
fun unconfinedThrowsInsideCancel() {
    val job = Job()
    startInPlace(job + Dispatchers.Unconfined) { suspendCancellableCoroutine<Any?> { park(it) } }
    cancelJob(job)
}

// case: dispatch/unconfined/cancelled-in-the-queue
fun unconfinedCancelledInTheQueue() = cancelInTheLoopOf(Dispatchers.Unconfined)

// case: dispatch/unconfined/cancelled-while-yielding
fun unconfinedCancelledWhileYielding() {
    val job = Job()
    startQuietly(Dispatchers.Unconfined) {
        startQuietly(job + Dispatchers.Unconfined, yieldingBlock("a", 2))
        startQuietly(Dispatchers.Unconfined) { cancelJob(job) }
    }
}

// case: dispatch/supplied/cancelled-in-the-event-loop
fun suppliedCancelledInTheEventLoop() = cancelInTheLoopOf(KeepingDispatcher { false })
