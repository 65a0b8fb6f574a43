// needs: core create context dispatchers jobs builders blocking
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

private fun leaveThreeTasks() = logResult("run-blocking") {
    runBlocking {
        for (name in listOf("a", "b", "c")) startQuietly(coroutineContext) { log(name) }
        log("block")
    }
}

// case: dispatch/blocking/runs-leftover-tasks-in-order
fun blockingRunsLeftoverTasksInOrder() = leaveThreeTasks()

// case: dispatch/blocking/nested-call-waits-for-outer-child
fun blockingNestedCallWaitsForOuterChild() = logOutcome("outer") {
    runBlocking {
        val job = launch { log("child") }
        logOutcome("inner") { runBlocking { job.join() } }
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

// case: dispatch/blocking/leftover-tasks-wait-for-unconfined
fun blockingLeftoverTasksWaitForUnconfined() {
    startQuietly(Dispatchers.Unconfined) { leaveThreeTasks() }
    log("outside")
}
