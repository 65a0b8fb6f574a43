// needs: core create
package kcts.cases.start.create

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*

private lateinit var coroutine: Continuation<Unit>

private fun resumeCreated(result: Result<Unit> = Result.success(Unit)) =
    logOutcome("resume") { coroutine.resumeWith(result) }

private fun createAndResume(action: (Continuation<Any?>) -> Any?) {
    step = action
    coroutine = suspend { plain() }.createCoroutine(completion())
    log("created")
    resumeCreated()
}

// case: start/create/runs-nothing-until-resumed
fun returnsAtOnce() = createAndResume { 1 }

// case: start/create/exception-goes-to-completion
fun throwsAtOnce() = createAndResume { throw failure("early") }

// case: start/create/resume-returns-at-first-suspension
fun suspends() {
    createAndResume { park(it) }
    unpark().resume(2)
}

// case: start/create/second-resume-after-the-end
fun againAfterTheEnd() {
    createAndResume { 1 }
    resumeCreated()
    resumeCreated(Result.failure(failure("late")))
}

// case: start/create/second-resume-while-suspended
fun againWhileSuspended() {
    createAndResume { park(it) }
    resumeCreated()
    unpark().resume(2)
}

// case: start/create/second-resume-while-running
fun againWhileRunning() = createAndResume {
    resumeCreated()
    1
}
