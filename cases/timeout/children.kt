// needs: core context cancellable dispatchers delay timeouts jobs builders
package kcts.cases.timeout.children

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.launchChild(): String {
    launch(start = CoroutineStart.UNDISPATCHED) { waitCancellably("child") }
    return "result"
}

private fun childEnds(outcome: Result<Any?>) {
    startOnClock { withTimeoutOrNull(100) { launchChild() } }
    unpark().resumeWith(outcome)
    runAll()
}

private fun expire(block: suspend () -> Any?) {
    startOnClock(block)
    advance(100)
    runAll()
}

// case: timeout/children/are-waited-for
fun childrenAreWaitedFor() = childEnds(Result.success(Unit))

// case: timeout/children/failure-is-thrown
fun childrenFailureIsThrown() = childEnds(Result.failure(failure("error")))

// case: timeout/children/late-one-times-the-call-out
fun childrenLateOneTimesTheCallOut() = expire { withTimeout(100) { launchChild() } }

// case: timeout/children/late-one-makes-or-null-return-null
fun childrenLateOneMakesOrNullReturnNull() = expire { withTimeoutOrNull(100) { launchChild() } }

// case: timeout/children/last-one-dispatches-the-caller
fun childrenLastOneDispatchesTheCaller() {
    logDispatches()
    childEnds(Result.success(Unit))
}

// case: timeout/uncaught/cancels-only-its-coroutine
fun uncaughtCancelsOnlyItsCoroutine() {
    val parent = Job()
    val scope = CoroutineScope(parent + clockDispatcher("clock") + loggingHandler("handler"))
    val job = scope.launch(start = CoroutineStart.UNDISPATCHED) { withTimeout(100) { waitCancellably() } }
    job.invokeOnCompletion { log("completed", it) }
    advance(100)
    runAll()
    logJobState("job", job)
    logJobState("parent", parent)
    parent.complete()
}

// case: timeout/children/value-is-lost-on-the-way-back
fun childrenValueIsLostOnTheWayBack() {
    val job = Job()
    startBlock(job + clockDispatcher("clock")) {
        withTimeoutOrNull(100) {
            launch(queueDispatcher("elsewhere"), CoroutineStart.UNDISPATCHED) { waitRaw("child") }
            "result"
        }
    }
    unpark().resume(Unit)
    log("cancelling")
    job.cancel(cancellation("stop"))
    runAll()
}
