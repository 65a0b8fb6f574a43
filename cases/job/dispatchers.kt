// needs: core context interception dispatchers jobs deferred builders
package kcts.cases.job.dispatchers

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class NeedsNoDispatch : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = false

    override fun dispatch(context: CoroutineContext, block: Runnable) = throw failure("dispatched")
}

private fun complete(deferred: CompletableDeferred<Any?>) = log("complete", deferred.complete("value"))

private fun onInterceptor(start: (Deferred<Any?>, CoroutineContext) -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    val passingOn = interceptor({ wrapped ->
        wrapper(wrapped) {
            log("wrapper")
            wrapped.resumeWith(it)
        }
    }, {})
    start(deferred, passingOn)
    complete(deferred)
}

private fun needsNoDispatch(start: (Deferred<Any?>, CoroutineContext) -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    start(deferred, NeedsNoDispatch())
    complete(deferred)
}

private fun cancelledInLoop(start: (Deferred<Any?>, CoroutineContext) -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    val caller = Job()
    start(deferred, caller + Dispatchers.Unconfined)
    launchIn(Dispatchers.Unconfined, CoroutineStart.DEFAULT) {
        complete(deferred)
        caller.cancel(cancellation("stop"))
    }
}

// case: job/join/resumes-through-an-interceptor
fun joinResumesThroughAnInterceptor() = onInterceptor(::startJoin)

// case: job/await/resumes-through-an-interceptor
fun awaitResumesThroughAnInterceptor() = onInterceptor(::startAwait)

// case: job/join/needs-no-dispatch
fun joinNeedsNoDispatch() = needsNoDispatch(::startJoin)

// case: job/await/needs-no-dispatch
fun awaitNeedsNoDispatch() = needsNoDispatch(::startAwait)

// case: job/join/cancelled-in-the-unconfined-loop
fun joinCancelledInTheUnconfinedLoop() = cancelledInLoop(::startJoin)

// case: job/await/cancelled-in-the-unconfined-loop
fun awaitCancelledInTheUnconfinedLoop() = cancelledInLoop(::startAwait)
