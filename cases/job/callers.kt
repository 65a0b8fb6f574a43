// needs: core context dispatchers jobs deferred builders
package kcts.cases.job.callers

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

typealias Wait = (Deferred<Any?>, CoroutineContext) -> Unit

private fun callerCompletes(waitFor: Wait) {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    waitFor(deferred, caller + queueDispatcher("queue"))
    caller.complete()
    runAll()
    logJobState("deferred", deferred)
    deferred.cancel()
    runAll()
}

private fun alreadyComplete(waitFor: Wait) {
    val done = CompletableDeferred<Any?>(1)
    val failed = CompletableDeferred<Any?>()
    failed.completeExceptionally(failure("error"))
    waitFor(done, queueDispatcher("queue"))
    waitFor(failed, queueDispatcher("queue"))
    runAll()
}

private fun cancelledCallerOfLazyJob(waitFor: Wait) {
    val caller = Job()
    val job = asyncIn(queueDispatcher("queue"), CoroutineStart.LAZY) {
        log("body")
        "value"
    }
    caller.cancel(cancellation("stop"))
    waitFor(job, caller)
    runAll()
    job.cancel()
    runAll()
}

// case: job/join/caller-completes-meanwhile
fun joinCallerCompletesMeanwhile() = callerCompletes(::startJoin)

// case: job/await/caller-completes-meanwhile
fun awaitCallerCompletesMeanwhile() = callerCompletes(::startAwait)

// case: job/join/complete-job-needs-no-dispatch
fun joinCompleteJobNeedsNoDispatch() = alreadyComplete(::startJoin)

// case: job/await/complete-deferred-needs-no-dispatch
fun awaitCompleteDeferredNeedsNoDispatch() = alreadyComplete(::startAwait)

// case: job/new/join-by-a-cancelled-caller
fun newJoinByACancelledCaller() = cancelledCallerOfLazyJob(::startJoin)

// case: job/new/await-by-a-cancelled-caller
fun newAwaitByACancelledCaller() = cancelledCallerOfLazyJob(::startAwait)
