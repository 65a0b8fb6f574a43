// needs: core
package kcts.cases.machine.impossible

import kcts.*
import kcts.cases.machine.*
import kcts.cases.machine.reflection.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: machine/labels/impossible-label-fails-the-coroutine
fun impossibleLabel() {
    start {
        suspendCoroutineUninterceptedOrReturn<Any?> { corruptAndPark(it) }.also { log("resumed") }
    }
    logOutcome("resume") { unpark().resume(Unit) }
}
