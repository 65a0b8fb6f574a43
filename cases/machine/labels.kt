// needs: core
package kcts.cases.machine.labels

import kcts.*
import kcts.cases.machine.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun threePoints(secondSuspends: Boolean) {
    log("begin")
    log("first", pause())
    val second =
        suspendCoroutineUninterceptedOrReturn<Any?> { if (secondSuspends) park(it) else "at once" }
    log("second", second)
    log("third", pause())
}

private fun resumeAll(secondSuspends: Boolean) {
    start { threePoints(secondSuspends) }
    for (i in 1..(if (secondSuspends) 3 else 2)) {
        log("resume", i)
        unpark().resume(i)
    }
}

// case: machine/labels/each-resume-runs-one-stretch
fun allSuspend() = resumeAll(true)

// case: machine/labels/call-that-returns-falls-through
fun secondReturns() = resumeAll(false)
