// needs: core safe context threads cancellable jobs executors
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.dispatch.executorCancel

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun suspendOn(context: CoroutineContext, block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(signallingCompletion(context)) }

private fun cancelOn(dispatcher: CoroutineDispatcher) {
    val job = Job()
    suspendOn(job + dispatcher) { suspendCancellableCoroutine<Any?> { park(it) } }
    job.cancel(named("stop", CancellationException("stop")))
    awaitSignal("done")
}

private fun resumeAfterClose(block: suspend () -> Any?) {
    val job = Job()
    val single = newSingleThreadContext("single")
    suspendOn(job + single, block)
    single.close()
    unpark().resume("value")
    awaitSignal("done")
    logJobState("job", job)
}

// case: dispatch/single-thread/cancelled-on-its-thread
fun singleThreadCancelledOnItsThread() {
    val single = newSingleThreadContext("single")
    cancelOn(single)
    single.close()
}

// case: dispatch/default/cancelled-on-the-pool
fun defaultCancelledOnThePool() = cancelOn(Dispatchers.Default)

// case: dispatch/single-thread/plain-resume-after-close
fun singleThreadPlainResumeAfterClose() = resumeAfterClose(waitingBlock())

// case: dispatch/single-thread/cancellable-resume-after-close
fun singleThreadCancellableResumeAfterClose() = resumeAfterClose { suspendCancellableCoroutine<Any?> { park(it) } }
