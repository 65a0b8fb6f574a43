// needs: core context cancellable dispatchers jobs deferred builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.children

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.leaveChild(value: () -> Any?) = logged("block") {
    launch(start = CoroutineStart.UNDISPATCHED) { logged("child") { waits() } }
    value()
}

private fun awaitOutcomeOf(value: () -> Any?) {
    callAwait(GlobalScope.async(loggingHandler("reported") + queueDispatcher("queue")) { leaveChild(value) })
    runAll()
}

// case: builder/children/launch-is-active-until-they-end
fun childrenLaunchIsActiveUntilTheyEnd() {
    val job = GlobalScope.launch(queueDispatcher("queue")) { leaveChild { "value" } }
    runAll()
    logJobState("job", job)
    unpark().resume(1)
    runAll()
    logJobState("job", job)
}

// case: builder/children/await-waits-for-them
fun childrenAwaitWaitsForThem() {
    awaitOutcomeOf { "value" }
    unpark().resume(1)
    runAll()
}

// case: builder/children/failure-replaces-the-value
fun childrenFailureReplacesTheValue() {
    awaitOutcomeOf { "value" }
    unpark().resumeWithException(failure("error"))
    runAll()
}

// case: builder/children/failing-block-cancels-them-and-waits
fun childrenFailingBlockCancelsThemAndWaits() = awaitOutcomeOf { fails() }

// case: builder/children/thrown-cancellation-goes-down-only
fun childrenThrownCancellationGoesDownOnly() {
    val parent = Job()
    val job = GlobalScope.launch(contextWith(parent)) {
        leaveChild { throw cancellation("stop") }
    }
    runAll()
    logJobState("job", job)
    logJobState("parent", parent)
    parent.complete()
}
