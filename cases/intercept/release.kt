// needs: core interception
package kcts.cases.intercept.release

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun start(block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(loggingInterceptor())) }

private suspend fun callee(): Any? {
    val value = suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) }
    log("callee", value)
    return value
}

private fun twoFrames(inner: Result<Any?>, outer: Result<Any?>) {
    start {
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) }
        logResult("caller") { callee() }
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) }
    }
    unpark().resume(1)
    unpark().resumeWith(inner)
    unpark().resumeWith(outer)
}

// case: intercept/release/only-when-the-frame-ends
fun onlyWhenTheFrameEnds() {
    start { while (true) suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) } }
    unpark().resume(1)
    unpark().resumeWithException(failure("boom"))
}

// case: intercept/release/each-frame-as-it-returns
fun eachFrameAsItReturns() = twoFrames(Result.success(2), Result.success(3))

// case: intercept/release/each-frame-as-it-throws
fun eachFrameAsItThrows() = twoFrames(Result.failure(failure("inner")), Result.failure(failure("outer")))

// case: intercept/release/caller-that-never-asked-has-no-wrapper
fun callerThatNeverAskedHasNoWrapper() {
    start {
        logResult("caller") { callee() }
        "done"
    }
    unpark().resume(1)
}
