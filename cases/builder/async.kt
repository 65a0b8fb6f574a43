// needs: core context cancellable dispatchers jobs deferred builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.async

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun runAsync(parent: Job, start: CoroutineStart, body: Body): Deferred<Any?> {
    val deferred = GlobalScope.async(contextWith(parent), start) { logged("block") { body() } }
    log("built")
    runJob(deferred, start)
    return deferred
}

private fun returning(start: CoroutineStart) {
    val parent = Job()
    val deferred = runAsync(parent, start) { "value" }
    callAwait(deferred)
    callAwait(deferred)
    parent.complete()
}

private fun failing(start: CoroutineStart) {
    val parent = Job()
    val deferred = runAsync(parent, start) { fails() }
    logJobState("parent", parent)
    callAwait(deferred)
}

private fun parentCancelled(start: CoroutineStart) {
    val parent = cancelledJob()
    callAwait(runAsync(parent, start) { "value" })
}

private fun cancelledLater(start: CoroutineStart) {
    val parent = Job()
    val deferred = runAsync(parent, start) { waits() }
    stop(deferred)
    callAwait(deferred)
    runAll()
    parent.complete()
}

private fun parentCancelledInQueue(start: CoroutineStart) {
    val parent = Job()
    val deferred = GlobalScope.async(contextWith(parent), start) { logged("block") { "value" } }
    deferred.start()
    stop(parent)
    runAll()
    callAwait(deferred)
}

// case: builder/async/default-returns
fun asyncDefaultReturns() = returning(CoroutineStart.DEFAULT)

// case: builder/async/lazy-returns
fun asyncLazyReturns() = returning(CoroutineStart.LAZY)

// case: builder/async/atomic-returns
fun asyncAtomicReturns() = returning(CoroutineStart.ATOMIC)

// case: builder/async/undispatched-returns
fun asyncUndispatchedReturns() = returning(CoroutineStart.UNDISPATCHED)

// case: builder/async/default-fails
fun asyncDefaultFails() = failing(CoroutineStart.DEFAULT)

// case: builder/async/lazy-fails
fun asyncLazyFails() = failing(CoroutineStart.LAZY)

// case: builder/async/atomic-fails
fun asyncAtomicFails() = failing(CoroutineStart.ATOMIC)

// case: builder/async/undispatched-fails
fun asyncUndispatchedFails() = failing(CoroutineStart.UNDISPATCHED)

// case: builder/async/default-in-cancelled-parent
fun asyncDefaultInCancelledParent() = parentCancelled(CoroutineStart.DEFAULT)

// case: builder/async/lazy-in-cancelled-parent
fun asyncLazyInCancelledParent() = parentCancelled(CoroutineStart.LAZY)

// case: builder/async/atomic-in-cancelled-parent
fun asyncAtomicInCancelledParent() = parentCancelled(CoroutineStart.ATOMIC)

// case: builder/async/undispatched-in-cancelled-parent
fun asyncUndispatchedInCancelledParent() = parentCancelled(CoroutineStart.UNDISPATCHED)

// case: builder/async/default-cancelled-while-suspended
fun asyncDefaultCancelledWhileSuspended() = cancelledLater(CoroutineStart.DEFAULT)

// case: builder/async/lazy-cancelled-while-suspended
fun asyncLazyCancelledWhileSuspended() = cancelledLater(CoroutineStart.LAZY)

// case: builder/async/atomic-cancelled-while-suspended
fun asyncAtomicCancelledWhileSuspended() = cancelledLater(CoroutineStart.ATOMIC)

// case: builder/async/undispatched-cancelled-while-suspended
fun asyncUndispatchedCancelledWhileSuspended() = cancelledLater(CoroutineStart.UNDISPATCHED)

// case: builder/async/default-loses-its-parent-in-the-queue
fun asyncDefaultLosesItsParentInTheQueue() = parentCancelledInQueue(CoroutineStart.DEFAULT)

// case: builder/async/lazy-loses-its-parent-in-the-queue
fun asyncLazyLosesItsParentInTheQueue() = parentCancelledInQueue(CoroutineStart.LAZY)

// case: builder/async/atomic-loses-its-parent-in-the-queue
fun asyncAtomicLosesItsParentInTheQueue() = parentCancelledInQueue(CoroutineStart.ATOMIC)
