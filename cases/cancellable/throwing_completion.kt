// needs: core exceptions cancellable jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.cancellable.throwingCompletion

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun startWaiting(context: CoroutineContext = EmptyCoroutineContext, joined: Job? = null) {
    val throwing = Continuation<Unit>(context) {
        logResult("completion", it)
        throw failure("boom")
    }
    val block = suspend { if (joined != null) joined.join() else suspendCancellableCoroutine<Unit> { park(it) } }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(throwing) }
}

private fun logThrownCause(call: () -> Unit) = log("thrown-cause", runCatching(call).exceptionOrNull()?.cause)

// case: cancellable/completion-throws/to-the-resumer
fun completionThrowsToTheResumer() {
    startWaiting()
    logOutcome("resume") { unpark().resume(Unit) }
}

// case: cancellable/completion-throws/to-the-canceller
fun completionThrowsToTheCanceller() {
    startWaiting()
    logOutcome("cancel") { unparkCancellable().cancel(cancellation("stop")) }
}

// case: cancellable/completion-throws/wrapped-by-a-cancelling-job
fun completionThrowsWrappedByACancellingJob() {
    val job = Job()
    startWaiting(job)
    logThrownCause { job.cancel(cancellation("stop")) }
}

// case: cancellable/completion-throws/wrapped-by-a-joined-job
fun completionThrowsWrappedByAJoinedJob() {
    val job = Job()
    startWaiting(joined = job)
    logThrownCause { job.complete() }
}

// case: cancellable/completion-throws/reported-once-by-a-coroutine
fun completionThrowsReportedOnceByACoroutine() {
    val handler = CoroutineExceptionHandler { _, exception -> log("reported-cause", exception.cause) }
    val job = GlobalScope.launch(handler, CoroutineStart.UNDISPATCHED) {
        suspendCoroutineUninterceptedOrReturn<Unit> { park(it) }
    }
    startWaiting(job)
    unpark().resumeWithException(cancellation("stop"))
    logJobState("job", job)
}
