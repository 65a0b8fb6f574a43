// needs: core jobs
package kcts.cases.job.join

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun waitsForEnd(end: Ending) {
    val job = Job()
    val caller = Job()
    startJoin(job, caller)
    job.end()
    startJoin(job, caller)
    logJobState("caller", caller)
    caller.complete()
}

// case: job/join/completed
fun joinCompleted() = waitsForEnd { complete() }

// case: job/join/failed
fun joinFailed() = waitsForEnd { completeExceptionally(failure("error")) }

// case: job/join/cancelled
fun joinCancelled() = waitsForEnd { cancel(cancellation("stop")) }

// case: job/join/waits-for-children
fun joinWaitsForChildren() {
    val job = Job()
    val child = Job(job)
    startJoin(job)
    job.complete()
    startJoin(job)
    child.complete()
}

// case: job/join/caller-cancelled-meanwhile
fun joinCallerCancelledMeanwhile() {
    val job = Job()
    val caller = Job()
    startJoin(job, caller)
    caller.cancel(cancellation("stop"))
    logJobState("job", job)
    log("complete", job.complete())
}

// case: job/join/caller-cancelled-before
fun joinCallerCancelledBefore() {
    val job = Job()
    val caller = Job()
    caller.cancel(cancellation("stop"))
    startJoin(job, caller)
    job.complete()
    startJoin(job, caller)
}

// case: job/join/caller-completed-before
fun joinCallerCompletedBefore() {
    val job = Job()
    val caller = Job()
    job.complete()
    caller.complete()
    startJoin(job, caller)
}

// case: job/join/parent-of-failing-child
fun joinParentOfFailingChild() {
    val parent = Job()
    val child = Job(parent)
    startJoin(child, parent)
    child.completeExceptionally(failure("error"))
}

// case: job/join/resumed-during-cancellation
fun joinResumedDuringCancellation() {
    val parent = Job()
    startJoin(Job(parent), parent)
    watch("younger", Job(parent))
    parent.cancel(cancellation("stop"))
}
