// needs: core create context dispatchers builders blocking
package kcts.cases.dispatch.blockingLoop

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun blockInsideUnconfined(context: CoroutineContext) = startQuietly(Dispatchers.Unconfined) {
    startQuietly(Dispatchers.Unconfined) { log("waiting") }
    logOutcome("run-blocking") { runBlocking(context) { log("block") } }
    startQuietly(Dispatchers.Unconfined) { log("later") }
    log("outer")
}

// case: dispatch/blocking/nested-call-waits-for-outer-child
fun blockingNestedCallWaitsForOuterChild() = logOutcome("outer") {
    runBlocking {
        launch { log("child") }
        // A join could wait for ever, since a nested call need not run the outer one's tasks.
        logOutcome("inner") { runBlocking { yield() } }
        launch { log("later-child") }
    }
}

// case: dispatch/blocking/nested-call-runs-tasks-ahead-of-it
fun blockingNestedCallRunsTasksAheadOfIt() = logOutcome("outer") {
    runBlocking {
        launch { log("child") }
        logOutcome("inner") { runBlocking { log("inner-block") } }
    }
}

// case: dispatch/blocking/inside-unconfined
fun blockingInsideUnconfined() = blockInsideUnconfined(EmptyCoroutineContext)

// case: dispatch/blocking/unconfined-inside-unconfined
fun blockingUnconfinedInsideUnconfined() = blockInsideUnconfined(Dispatchers.Unconfined)

// case: dispatch/blocking/children-run-in-order
fun blockingChildrenRunInOrder() = logOutcome("run-blocking") {
    runBlocking { for (name in listOf("a", "b", "c")) launch { log(name) } }
}
