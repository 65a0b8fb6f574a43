// needs: core
package kcts.cases.start.nested

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun underRunningFrame(inner: suspend () -> Any?) = withEveryEnding {
    val outer = suspend {
        logResult("outer") {
            suspendCoroutineUninterceptedOrReturn<Any?> {
                inner.startCoroutineUninterceptedOrReturn(it)
            }
        }
    }
    logResult("start") { outer.startCoroutineUninterceptedOrReturn(completion()) }
}

// case: start/or-return/lambda/under-a-running-frame
fun lambda() = underRunningFrame { plain() }

// case: start/or-return/reference/under-a-running-frame
fun reference() = underRunningFrame(::plain)
