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

private fun inCancelledCaller(added: CoroutineContext) {
    val caller = Job()
    stop(caller)
    enterWith(added, contextWith(caller)) { waits() }
    resumeBlock()
}

private fun cancelCallerMeanwhile(added: CoroutineContext) {
    val caller = Job()
    enterWith(added, contextWith(caller)) { waits() }
    stop(caller)
    logJobState("caller", caller)
    resumeBlock()
}

// case: builder/non-cancellable/runs-for-a-cancelled-caller
fun nonCancellableRunsForACancelledCaller() = inCancelledCaller(NonCancellable)

// case: builder/non-cancellable/loses-the-value-across-dispatchers
fun nonCancellableLosesTheValueAcrossDispatchers() = inCancelledCaller(NonCancellable + queueDispatcher("other"))

// case: builder/non-cancellable/caller-cancelled-meanwhile
fun nonCancellableCallerCancelledMeanwhile() = cancelCallerMeanwhile(NonCancellable)

// case: builder/given-job/detaches-the-block-from-the-caller
fun givenJobDetachesTheBlockFromTheCaller() {
    val given = Job()
    cancelCallerMeanwhile(given)
    given.complete()
}

// case: builder/given-job/cancelled-before
fun givenJobCancelledBefore() {
    val given = Job()
    stop(given)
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
