// needs: core exceptions context jobs builders
package kcts.cases.job.sizes

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val MANY = 70

private fun waitsForStraggler(straggler: Int) {
    val parent = Job()
    val children = List(MANY) { Job(parent) }
    log("children", parent.children.count())
    parent.complete()
    for (i in 0 until MANY) if (i != straggler) children[i].complete()
    logJobState("parent", parent)
    children[straggler].complete()
    logJobState("parent", parent)
}

private fun childrenTold(parent: Job, fail: (Throwable) -> Unit): Int {
    val error = failure("error")
    var told = 0
    repeat(MANY) { Job(parent).invokeOnCompletion { if (it is CancellationException && it.cause === error) told += 1 } }
    fail(error)
    return told
}

private fun chainUnder(root: Job): Job {
    var job = root
    repeat(MANY) { job = Job(job) }
    return job
}

// case: job/size/parent-waits-for-many-children
fun sizeParentWaitsForManyChildren() {
    waitsForStraggler(0)
    waitsForStraggler(MANY - 1)
}

// case: job/size/failure-reaches-many-children
fun sizeFailureReachesManyChildren() {
    val job = Job()
    val supervisor = SupervisorJob()
    log("job", childrenTold(job) { job.completeExceptionally(it) })
    log("supervisor", childrenTold(supervisor) { supervisor.completeExceptionally(it) })
    log("coroutine", childrenTold(asyncParked()) { unpark().resumeWithException(it) })
}

// case: job/size/report-holds-many-failures
fun sizeReportHoldsManyFailures() {
    val handler = CoroutineExceptionHandler { _, exception ->
        log("reported", exception)
        log("suppressed", original(exception).suppressedExceptions.size)
    }
    val root = launchParked(handler)
    val body = unpark()
    repeat(MANY + 1) { launchParked(root) }
    unpark().resumeWithException(failure("first"))
    repeat(MANY) { unpark().resumeWithException(failure("later")) }
    body.resumeWithException(cancellation("stop"))
}

// case: job/size/failure-crosses-a-deep-tree
fun sizeFailureCrossesADeepTree() {
    val root = launchParked(loggingHandler("root-handler"))
    val body = unpark()
    val cousin = chainUnder(root)
    launchParked(chainUnder(root) + loggingHandler("leaf-handler"))
    unpark().resumeWithException(failure("error"))
    logJobState("cousin", cousin)
    body.resume(Unit)
}

// case: job/size/one-handler-installed-many-times
fun sizeOneHandlerInstalledManyTimes() {
    val job = Job()
    var calls = 0
    val handler: (Throwable?) -> Unit = { calls += 1 }
    val handles = List(MANY) { job.invokeOnCompletion(handler) }
    handles[1].dispose()
    handles[MANY - 2].dispose()
    handles[1].dispose()
    job.complete()
    log("calls", calls)
}
