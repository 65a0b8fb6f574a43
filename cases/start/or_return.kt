// needs: core
package kcts.cases.start.orreturn

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun start(block: suspend () -> Any? = { plain() }, action: (Continuation<Any?>) -> Any?) {
    step = action
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion()) }
}

// case: start/or-return/returns-without-suspending
fun returnsAtOnce() = start { 1 }

// case: start/or-return/throws-before-first-suspension
fun throwsAtOnce() = start { throw failure("early") }

// case: start/or-return/returns-after-suspending
fun suspendsAndReturns() {
    start { park(it) }
    unpark().resume(2)
}

// case: start/or-return/throws-after-suspending
fun suspendsAndThrows() {
    start { park(it) }
    unpark().resumeWithException(failure("late"))
}

private fun resumesItself(continuation: Continuation<Any?>): Any {
    continuation.resume(2)
    return COROUTINE_SUSPENDED
}

// case: start/or-return/completes-before-start-returns
fun completesFirst() = start { resumesItself(it) }

// case: start/or-return/reference-completes-before-start-returns
fun referenceCompletesFirst() = start(::plain) { resumesItself(it) }

// case: start/or-return/null-is-a-receiver
fun nullReceiver() {
    step = { 1 }
    val block: suspend String?.() -> Any? = { withReceiver() }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(null, completion()) }
}
