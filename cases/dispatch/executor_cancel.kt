// needs: core create safe context threads cancellable jobs executors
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
    job.cancel(cancellation("stop"))
    awaitSignal("done")
}

private fun resumeAfterClose(block: suspend () -> Any?) {
    val job = Job()
    val single = newSingleThreadContext("single")
    suspendOn(job + single, block)
    single.close()
    if (runCatching { unpark().resume("value") }.isFailure) return log("refused")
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

// case: dispatch/single-thread/cancelled-in-the-queue
fun singleThreadCancelledInTheQueue() {
    val job = Job()
    val single = newSingleThreadContext("single")
    suspendOn(job + single) { suspendCancellableCoroutine<Any?> { park(it) } }
    // The thread is busy with the canceller, so the value has to wait.
    startQuietly(single) {
        unpark().resume("value")
        job.cancel(cancellation("stop"))
    }
    awaitSignal("done")
    single.close()
}
