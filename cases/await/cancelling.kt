// needs: core context dispatchers jobs builders job-helpers
package kcts.cases.await.cancelling

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private suspend fun parks(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

/** A coroutine that ignores its cancellation until `unpark()` is resumed. */
private fun stubborn(parent: CoroutineContext = EmptyCoroutineContext): Job =
    CaseScope(scopeOf(parent)).launch(start = CoroutineStart.UNDISPATCHED) { parks() }

// case: await/cancel-and-join/waits-for-a-child-that-fails
fun cancelAndJoinWaitsForAChildThatFails() {
    val job = Job()
    stubborn(job)
    job.complete()
    calls("call") { job.cancelAndJoin() }
    runAll()
    logJobState("job", job)
    unpark().resumeWithException(failure("error"))
    runAll()
}

// case: await/cancel-and-join/never-runs-a-lazy-job
fun cancelAndJoinNeverRunsALazyJob() {
    val job = CaseScope(Dispatchers.Unconfined).async(start = CoroutineStart.LAZY) { log("body") }
    calls("call") { job.cancelAndJoin() }
    runAll()
    logJobState("job", job)
}

// case: await/cancel-and-join/always-checks-its-caller
fun cancelAndJoinAlwaysChecksItsCaller() {
    val job = stubborn()
    calls("waiting") { job.cancelAndJoin() }.cancel()
    runAll()
    logJobState("job", job)
    proceed()
    calls("late") {
        cancel()
        job.cancelAndJoin()
    }
    runAll()
}

// case: await/cancellation/came-before-the-call
fun cancellationCameBeforeTheCall() {
    calls("wait") {
        cancel()
        awaitCancellation()
    }
    runAll()
}

// case: await/cancel-children/gives-each-the-cause
fun cancelChildrenGivesEachTheCause() {
    val parent = Job()
    val stop = cancellation("stop")
    var stopped = 0
    repeat(70) { Job(parent).invokeOnCompletion { if (it === stop) stopped += 1 } }
    parent.cancelChildren(stop)
    log("stopped", stopped)
    logJobState("parent", parent)
    parent.cancel()
}

// case: await/cancel-children/reaches-every-state
fun cancelChildrenReachesEveryState() {
    val parent = SupervisorJob()
    val running = stubborn(parent)
    val lazy = CaseScope(scopeOf(parent)).launch(start = CoroutineStart.LAZY) { parks() }
    val completing = Job(parent)
    Job(completing)
    completing.complete()
    parent.complete()
    val context: CoroutineContext = parent
    context.cancelChildren()
    runAll()
    logJobState("running", running)
    logJobState("lazy", lazy)
    logJobState("completing", completing)
    proceed()
    logJobState("parent", parent)
}
