// needs: core context dispatchers jobs deferred builders
package kcts.cases.job.queued

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun waitOnQueue(cancels: Boolean, start: (Deferred<Any?>, CoroutineContext) -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    start(deferred, caller + queueDispatcher("queue"))
    log("complete", deferred.complete("value"))
    if (cancels) caller.cancel(cancellation("stop"))
    runAll()
    caller.complete()
}

// case: job/join/resumes-on-dispatcher
fun joinResumesOnDispatcher() = waitOnQueue(cancels = false, ::startJoin)

// case: job/join/cancelled-in-the-queue
fun joinCancelledInTheQueue() = waitOnQueue(cancels = true, ::startJoin)

// case: job/await/resumes-on-dispatcher
fun awaitResumesOnDispatcher() = waitOnQueue(cancels = false, ::startAwait)

// case: job/await/cancelled-in-the-queue
fun awaitCancelledInTheQueue() = waitOnQueue(cancels = true, ::startAwait)

// case: job/new/started-by-await
fun newStartedByAwait() {
    val deferred = asyncIn(queueDispatcher("queue"), CoroutineStart.LAZY) {
        log("body")
        "value"
    }
    startAwait(deferred)
    runAll()
}
