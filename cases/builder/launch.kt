// needs: core context cancellable dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.launch

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun launchIn(parent: Job, start: CoroutineStart, body: Body) =
    GlobalScope.launch(contextWith(parent), start) { logged("block") { body() } }

private fun ends(start: CoroutineStart, body: Body) {
    val parent = Job()
    val job = launchIn(parent, start, body)
    logJobState("built", job)
    runJob(job, start)
    logJobState("job", job)
    logJobState("parent", parent)
    parent.complete()
}

private fun returning(start: CoroutineStart) = ends(start) { "value" }

private fun failing(start: CoroutineStart) = ends(start) { fails() }

private fun parentCancelled(start: CoroutineStart) {
    val parent = cancelledJob()
    val job = launchIn(parent, start) { waits() }
    log("built")
    runJob(job, start)
    logJobState("job", job)
}

private fun cancelledInQueue(start: CoroutineStart) {
    val parent = Job()
    val job = launchIn(parent, start) { waits() }
    log("start", job.start())
    stop(job)
    runAll()
    logJobState("job", job)
    parent.complete()
}

private fun cancelledLater(start: CoroutineStart) {
    val parent = Job()
    val job = launchIn(parent, start) { waits() }
    runJob(job, start)
    stop(job)
    logJobState("job", job)
    runAll()
    logJobState("job", job)
    parent.complete()
}

// case: builder/launch/default-returns
fun launchDefaultReturns() = returning(CoroutineStart.DEFAULT)

// case: builder/launch/lazy-returns
fun launchLazyReturns() = returning(CoroutineStart.LAZY)

// case: builder/launch/atomic-returns
fun launchAtomicReturns() = returning(CoroutineStart.ATOMIC)

// case: builder/launch/undispatched-returns
fun launchUndispatchedReturns() = returning(CoroutineStart.UNDISPATCHED)

// case: builder/launch/default-fails
fun launchDefaultFails() = failing(CoroutineStart.DEFAULT)

// case: builder/launch/lazy-fails
fun launchLazyFails() = failing(CoroutineStart.LAZY)

// case: builder/launch/atomic-fails
fun launchAtomicFails() = failing(CoroutineStart.ATOMIC)

// case: builder/launch/undispatched-fails
fun launchUndispatchedFails() = failing(CoroutineStart.UNDISPATCHED)

// case: builder/launch/default-in-cancelled-parent
fun launchDefaultInCancelledParent() = parentCancelled(CoroutineStart.DEFAULT)

// case: builder/launch/lazy-in-cancelled-parent
fun launchLazyInCancelledParent() = parentCancelled(CoroutineStart.LAZY)

// case: builder/launch/atomic-in-cancelled-parent
fun launchAtomicInCancelledParent() = parentCancelled(CoroutineStart.ATOMIC)

// case: builder/launch/undispatched-in-cancelled-parent
fun launchUndispatchedInCancelledParent() = parentCancelled(CoroutineStart.UNDISPATCHED)

// case: builder/launch/default-cancelled-in-the-queue
fun launchDefaultCancelledInTheQueue() = cancelledInQueue(CoroutineStart.DEFAULT)

// case: builder/launch/lazy-cancelled-in-the-queue
fun launchLazyCancelledInTheQueue() = cancelledInQueue(CoroutineStart.LAZY)

// case: builder/launch/atomic-cancelled-in-the-queue
fun launchAtomicCancelledInTheQueue() = cancelledInQueue(CoroutineStart.ATOMIC)

// case: builder/launch/default-cancelled-while-suspended
fun launchDefaultCancelledWhileSuspended() = cancelledLater(CoroutineStart.DEFAULT)

// case: builder/launch/lazy-cancelled-while-suspended
fun launchLazyCancelledWhileSuspended() = cancelledLater(CoroutineStart.LAZY)

// case: builder/launch/atomic-cancelled-while-suspended
fun launchAtomicCancelledWhileSuspended() = cancelledLater(CoroutineStart.ATOMIC)

// case: builder/launch/undispatched-cancelled-while-suspended
fun launchUndispatchedCancelledWhileSuspended() = cancelledLater(CoroutineStart.UNDISPATCHED)
