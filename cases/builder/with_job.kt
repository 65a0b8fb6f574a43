// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.withJob

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun resumeBlock() {
    runAll()
    unpark().resume(1)
    runAll()
}

// case: builder/non-cancellable/loses-the-value-across-dispatchers
fun nonCancellableLosesTheValueAcrossDispatchers() {
    val caller = cancelledJob()
    enterWith(NonCancellable + queueDispatcher("other"), contextWith(caller)) { waits() }
    resumeBlock()
}

// case: builder/non-cancellable/loses-the-value-after-a-child
fun nonCancellableLosesTheValueAfterAChild() {
    val caller = cancelledJob()
    enterWith(NonCancellable, contextWith(caller)) {
        launch(queueDispatcher("elsewhere")) { logged("child") { waits() } }
        "value"
    }
    resumeBlock()
}

// case: builder/given-job/detaches-the-block-from-the-caller
fun givenJobDetachesTheBlockFromTheCaller() {
    val caller = Job()
    val given = Job()
    enterWith(given, contextWith(caller)) { waits() }
    stop(caller)
    logJobState("caller", caller)
    resumeBlock()
    given.complete()
}

// case: builder/given-job/cancelled-before
fun givenJobCancelledBefore() {
    val given = cancelledJob()
    enterWith(given, queueDispatcher("queue")) { "value" }
    runAll()
}

// case: builder/given-job/cancelled-meanwhile
fun givenJobCancelledMeanwhile() {
    val caller = Job()
    val given = Job()
    enterWith(given, contextWith(caller)) { waits() }
    stop(given)
    runAll()
    logJobState("caller", caller)
    caller.complete()
}

// case: builder/given-job/survives-a-failure
fun givenJobSurvivesAFailure() {
    val given = Job()
    enterWith(given, loggingHandler("reported")) { fails() }
    logJobState("given", given)
    given.complete()
}
