// needs: core
package kcts.cases.machine.identity

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun showAndPark(continuation: Continuation<Any?>): Any {
    log("frame", continuation)
    return park(continuation)
}

private suspend fun tailCall(): Any? = suspendCoroutineUninterceptedOrReturn { showAndPark(it) }

private suspend fun innerCall(): Any? {
    val value = suspendCoroutineUninterceptedOrReturn<Any?> { showAndPark(it) }
    log("returning")
    return value
}

private inline fun resumeTwice(crossinline second: suspend () -> Any?) {
    start {
        suspendCoroutineUninterceptedOrReturn<Any?> { showAndPark(it) }
        second()
    }
    unpark().resume(1)
    unpark().resume(2)
}

// case: machine/identity/one-frame-serves-every-suspension
fun oneFrame() {
    start {
        suspendCoroutineUninterceptedOrReturn<Any?> { showAndPark(it) }
        suspendCoroutineUninterceptedOrReturn<Any?> { showAndPark(it) }
    }
    unpark().resume(1)
    unpark().resume(2)
}

// case: machine/identity/inner-call-has-a-frame
fun innerCallHasFrame() = resumeTwice { innerCall() }

// case: machine/identity/tail-call-has-no-frame
fun tailCallHasNoFrame() = resumeTwice { tailCall() }
