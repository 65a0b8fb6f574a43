// needs: core
package kcts.cases.frame.raw

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun callRaw(action: (Continuation<Any?>) -> Any?) = start {
    logResult("call") {
        suspendCoroutineUninterceptedOrReturn<Any?> {
            log("block")
            action(it)
        }
    }
    "done"
}

// case: frame/raw/block-returns-a-value
fun blockReturns() = callRaw { 1 }

// case: frame/raw/block-throws
fun blockThrows() = callRaw { throw failure("boom") }

// case: frame/raw/resumed-with-a-value
fun resumedWithValue() {
    callRaw { park(it) }
    resumeParked(Result.success(2))
}

// case: frame/raw/resumed-with-an-exception
fun resumedWithException() {
    callRaw { park(it) }
    resumeParked(Result.failure(failure("boom")))
}
