// needs: core safe
package kcts.cases.safe.twice

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumeAgain(continuation: Continuation<Any?>) = logOutcome("second") { continuation.resume(2) }

// case: safe/twice/inside-block-value-stands
fun insideBlockValueStands() = start {
    it.resume(1)
    logOutcome("second") { it.resumeWithException(failure("boom")) }
}

// case: safe/twice/inside-block-exception-stands
fun insideBlockExceptionStands() = start {
    it.resumeWithException(failure("boom"))
    resumeAgain(it)
}

// case: safe/twice/after-a-direct-return
fun afterADirectReturn() {
    start {
        it.resume(1)
        park(it)
    }
    resumeAgain(unpark())
}

// case: safe/twice/during-the-first-resume
fun duringTheFirstResume() {
    lateinit var continuation: Continuation<Any?>
    val resumesAgain = Continuation<Any?>(EmptyCoroutineContext) {
        logResult("completion", it)
        resumeAgain(continuation)
    }
    start(resumesAgain) { continuation = it }
    continuation.resume(1)
}

// case: safe/twice/does-not-end-the-next-suspension
fun doesNotEndTheNextSuspension() {
    val coroutine = suspend {
        logResult("call") { suspendCoroutine<Any?> { park(it) } }
        suspendCoroutine<Any?> { park(it) }
    }
    logResult("start") { coroutine.startCoroutineUninterceptedOrReturn(completion()) }
    val stale = unpark()
    stale.resume(1)
    resumeAgain(stale)
    unpark().resume(3)
}
