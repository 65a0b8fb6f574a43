// needs: core context dispatchers delay jobs builders blocking timers
package kcts.cases.delay.overdue

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: delay/overdue/runs-before-a-later-task
fun overdueRunsBeforeALaterTask() = logResult("run-blocking") {
    runBlocking<Unit> {
        launchTimer(1, "timer")
        holdThread(3)
        launch { log("task") }
    }
}

// case: delay/overdue/runs-before-a-later-yield
fun overdueRunsBeforeALaterYield() = logResult("run-blocking") {
    runBlocking<Unit> {
        launchTimer(1, "timer")
        holdThread(3)
        logOutcome("yield") { yield() }
    }
}

// case: delay/overdue/runs-after-an-earlier-task
fun overdueRunsAfterAnEarlierTask() = logResult("run-blocking") {
    runBlocking<Unit> {
        launch { log("task") }
        launchTimer(1, "timer")
        holdThread(3)
    }
}

// case: delay/overdue/cancelled-before-it-runs
fun overdueCancelledBeforeItRuns() = logResult("run-blocking") {
    runBlocking<Unit> {
        val timer = launchTimer(1, "timer")
        holdThread(3)
        launch { log("task") }
        stopJob(timer)
    }
}
