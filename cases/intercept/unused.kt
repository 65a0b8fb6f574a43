// needs: core interception
package kcts.cases.intercept.unused

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Returns the coroutine's frame. */
private fun start(interceptor: ContinuationInterceptor = loggingInterceptor(), outcome: () -> Any?): Continuation<Any?> {
    lateinit var frame: Continuation<Any?>
    val block = suspend {
        val value = suspendCoroutineUninterceptedOrReturn<Any?> {
            frame = it
            it.intercepted()
            outcome()
        }
        log("block", value)
        "done"
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(interceptor)) }
    return frame
}

// case: intercept/unused/raw-resume-bypasses-but-releases
fun rawResumeBypassesButReleases() = start { COROUTINE_SUSPENDED }.resume(7)

// case: intercept/unused/wrapper-is-not-wrapped-again
fun wrapperIsNotWrappedAgain() {
    val frame = start { COROUTINE_SUSPENDED }
    logResult("intercepted") { frame.intercepted().intercepted() }
}

// case: intercept/unused/direct-return-is-not-released
fun directReturnIsNotReleased() {
    start { 7 }
}

// case: intercept/unused/direct-throw-is-not-released
fun directThrowIsNotReleased() {
    start { throw failure("boom") }
}

private suspend fun tailCall(): Any? = suspendCoroutineUninterceptedOrReturn {
    it.intercepted()
    7
}

// case: intercept/unused/frame-under-reference-is-not-released
fun frameUnderReferenceIsNotReleased() {
    logResult("start") { ::tailCall.startCoroutineUninterceptedOrReturn(completion(loggingInterceptor())) }
}

// case: intercept/unused/completed-frame-gives-dead-continuation
fun completedFrameGivesDeadContinuation() {
    val drops = loggingInterceptor { wrapped -> wrapper(wrapped) { logResult("wrapper", it) } }
    val frame = start(drops) { COROUTINE_SUSPENDED }
    frame.resume(7)
    val dead = frame.intercepted()
    if (dead === frame) log("still-the-frame") else logOutcome("resume") { dead.resumeWithException(failure("late")) }
}
