// needs: core exceptions safe context cancellable dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.dispatch.broken

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private class BrokenDispatcher(val questionThrows: Boolean) : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext): Boolean =
        if (questionThrows) throw failure("error") else true

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        throw failure("error")
    }
}

/** Kotlin wraps the exception in some releases and not in others. */
private fun logRootCause(kind: String, call: () -> Any?) = logOutcome(kind) {
    try {
        call()
    } catch (e: Throwable) {
        throw e.cause ?: e
    }
}

private fun resumePlainlyOn(dispatcher: CoroutineDispatcher) {
    startInPlace(dispatcher, waitingBlock())
    logRootCause("resume") { unpark().resume(Unit) }
}

private fun resumeCancellablyOn(dispatcher: CoroutineDispatcher) {
    startInPlace(dispatcher) { suspendCancellableCoroutine<Any?> { park(it) } }
    logRootCause("resume") { unpark().resume(Unit) }
}

private fun yieldOn(dispatcher: CoroutineDispatcher) =
    logRootCause("start") { yieldingBlock("a", 1).startCoroutineUninterceptedOrReturn(completion(dispatcher)) }

private fun launchOn(dispatcher: CoroutineDispatcher) {
    val parent = Job()
    val context = parent + loggingHandler("reported") + dispatcher
    logOutcome("launch") { GlobalScope.launch(context) { log("block") } }
    logJobState("parent", parent)
}

// case: dispatch/broken/resume-when-question-throws
fun brokenResumeWhenQuestionThrows() = resumePlainlyOn(BrokenDispatcher(questionThrows = true))

// case: dispatch/broken/resume-when-dispatch-throws
fun brokenResumeWhenDispatchThrows() = resumePlainlyOn(BrokenDispatcher(questionThrows = false))

// case: dispatch/broken/cancellable-resume-when-question-throws
fun brokenCancellableResumeWhenQuestionThrows() = resumeCancellablyOn(BrokenDispatcher(questionThrows = true))

// case: dispatch/broken/cancellable-resume-when-dispatch-throws
fun brokenCancellableResumeWhenDispatchThrows() = resumeCancellablyOn(BrokenDispatcher(questionThrows = false))

// case: dispatch/broken/yield-when-question-throws
fun brokenYieldWhenQuestionThrows() = yieldOn(BrokenDispatcher(questionThrows = true))

// case: dispatch/broken/yield-when-dispatch-throws
fun brokenYieldWhenDispatchThrows() = yieldOn(BrokenDispatcher(questionThrows = false))

// case: dispatch/broken/launch-when-question-throws
fun brokenLaunchWhenQuestionThrows() = launchOn(BrokenDispatcher(questionThrows = true))

// case: dispatch/broken/launch-when-dispatch-throws
fun brokenLaunchWhenDispatchThrows() = launchOn(BrokenDispatcher(questionThrows = false))
