// needs: core safe
package kcts.cases.safe.resume

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumedLater(result: Result<Any?>) {
    start {
        log("block")
        park(it)
    }
    logOutcome("resume") { unpark().resumeWith(result) }
}

private fun resumedInside(result: Result<Any?>) = start { logOutcome("resume") { it.resumeWith(result) } }

// case: safe/later/value
fun laterValue() = resumedLater(Result.success(7))

// case: safe/later/exception
fun laterException() = resumedLater(Result.failure(failure("boom")))

// case: safe/inside/value
fun insideValue() = resumedInside(Result.success(7))

// case: safe/inside/null-is-a-result
fun nullIsAResult() = resumedInside(Result.success(null))

// case: safe/inside/exception
fun insideException() = resumedInside(Result.failure(failure("boom")))

// case: safe/inside/million-rounds-in-constant-stack
fun millionRoundsInConstantStack() {
    val coroutine = suspend {
        var rounds = 0
        while (rounds < 1_000_000) {
            suspendCoroutine<Any?> { it.resume(null) }
            rounds++
        }
        rounds
    }
    logResult("start") { coroutine.startCoroutineUninterceptedOrReturn(completion()) }
}
