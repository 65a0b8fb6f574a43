// needs: core
package kcts.cases.start.wrapper

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun getsFrame(function: suspend () -> Any?) {
    val completion = completion()
    step = {
        log("is-completion", it === completion)
        park(it)
    }
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion) }
    unpark().resume(2)
}

// case: start/or-return/reference/gets-a-wrapper-frame
fun reference() = getsFrame(::plain)

// case: start/or-return/hand-written/gets-a-wrapper-frame
fun handWritten() = getsFrame(HandWrittenPlain())
