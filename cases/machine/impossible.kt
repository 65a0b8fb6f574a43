// needs: core threads
package kcts.cases.machine.impossible

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun corruptAndPark(frame: Continuation<Any?>): Any {
    frame.javaClass.getDeclaredField("label").apply { isAccessible = true }.setInt(frame, 7)
    return park(frame)
}

// case: machine/labels/impossible-label-fails-the-coroutine
fun impossibleLabel() {
    start {
        suspendCoroutineUninterceptedOrReturn<Any?> { corruptAndPark(it) }.also { log("resumed") }
    }
    logOutcome("resume") { unpark().resume(Unit) }
}
