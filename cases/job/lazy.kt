// needs: core context dispatchers jobs builders
package kcts.cases.job.lazy

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun lazyOnQueue(parent: CoroutineContext = EmptyCoroutineContext): Job =
    launchIn(parent + queueDispatcher("queue"), CoroutineStart.LAZY) { log("body") }

private fun underEndingParent(end: Ending) {
    val parent = Job()
    val job = lazyOnQueue(parent)
    parent.end()
    runAll()
    logJobState("job", job)
    logJobState("parent", parent)
    log("start", job.start())
    runAll()
    logJobState("parent", parent)
}

// case: job/new/starts-once
fun newStartsOnce() {
    val job = lazyOnQueue()
    watch("ended", job)
    runAll()
    logJobState("job", job)
    log("start", job.start())
    logJobState("job", job)
    log("start", job.start())
    runAll()
}

// case: job/new/cancelled
fun newCancelled() {
    val job = lazyOnQueue()
    job.cancel(cancellation("stop"))
    log("start", job.start())
    runAll()
    logJobState("job", job)
    watch("cause", job)
}

// case: job/new/holds-completing-parent
fun newHoldsCompletingParent() = underEndingParent { complete() }

// case: job/new/cancelled-by-parent
fun newCancelledByParent() = underEndingParent { cancel(cancellation("stop")) }

// case: job/new/started-by-a-child
fun newStartedByAChild() {
    val job = lazyOnQueue()
    val child = Job(job)
    logJobState("job", job)
    runAll()
    child.complete()
    logJobState("job", job)
}

// case: job/new/started-by-join
fun newStartedByJoin() {
    val job = lazyOnQueue()
    startJoin(job)
    logJobState("job", job)
    runAll()
}

// case: job/new/finishes-inside-join
fun newFinishesInsideJoin() = startJoin(launchIn(Dispatchers.Unconfined, CoroutineStart.LAZY) { log("body") })

// case: job/ensure-active/new
fun ensureActiveNew() {
    val job = lazyOnQueue()
    logOutcome("ensure-active") { job.ensureActive() }
    logJobState("job", job)
    job.cancel()
}
