// needs: core safe
package kcts.cases.safe.throwing

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*

private fun resumeTwice(continuation: Continuation<Any?>) {
    logOutcome("first") { continuation.resume(1) }
    logOutcome("second") { continuation.resume(2) }
}

// case: safe/block-throws/late-resume-does-nothing
fun lateResumeDoesNothing() {
    start {
        park(it)
        throw failure("boom")
    }
    resumeTwice(unpark())
}

// case: safe/block-throws/overrides-its-own-resume
fun overridesItsOwnResume() = start {
    it.resume(1)
    throw failure("boom")
}

// case: safe/completion-throws/resume-is-used-up
fun resumeIsUsedUp() {
    val throwing = Continuation<Any?>(EmptyCoroutineContext) {
        logResult("completion", it)
        throw failure("boom")
    }
    start(throwing) { park(it) }
    resumeTwice(unpark())
}
