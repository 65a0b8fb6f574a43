// needs: core create
package kcts.cases.start.throwingcompletion

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*

private fun rejecting() = Continuation<Any?>(EmptyCoroutineContext) {
    logResult("completion", it)
    throw failure("rejected")
}

// case: start/start-coroutine/throws-what-completion-throws
fun startThrows() {
    step = { 1 }
    logOutcome("start") { suspend { plain() }.startCoroutine(rejecting()) }
}

// case: start/create/resume-throws-what-completion-throws
fun resumeThrows() {
    step = { 1 }
    val coroutine = suspend { plain() }.createCoroutine(rejecting())
    logOutcome("resume") { coroutine.resume(Unit) }
    logOutcome("resume") { coroutine.resume(Unit) }
}
