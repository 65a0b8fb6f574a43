// needs: core create context interception threads dispatchers blocking timers
package kcts.cases.dispatch.blockingEnd

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Tasks {
    private var finished = 0

    fun start(context: CoroutineContext, name: String, logsCompletion: Boolean = false) {
        val completion = Continuation<Unit>(context) {
            if (logsCompletion) logResult("completion", it)
            locked { finished++ }
        }
        suspend { log(name) }.startCoroutine(completion)
    }

    fun waitFor(count: Int) = waitAtMost(5000) { finished == count }
}

private fun leaveThree(tasks: Tasks) = logResult("run-blocking") {
    runBlocking {
        for (name in listOf("a", "b", "c")) tasks.start(coroutineContext, name)
        log("block")
    }
}

// case: dispatch/blocking/runs-leftover-tasks-in-order
fun blockingRunsLeftoverTasksInOrder() {
    val tasks = Tasks()
    leaveThree(tasks)
    tasks.waitFor(3)
}

// case: dispatch/blocking/leftover-tasks-wait-for-unconfined
fun blockingLeftoverTasksWaitForUnconfined() {
    val tasks = Tasks()
    startQuietly(Dispatchers.Unconfined) { leaveThree(tasks) }
    log("outside")
    tasks.waitFor(3)
}

// case: dispatch/blocking/task-after-the-end-runs-elsewhere
fun blockingTaskAfterTheEndRunsElsewhere() {
    val tasks = Tasks()
    val loop = runBlocking {
        tasks.start(coroutineContext, "leftover")
        coroutineContext[ContinuationInterceptor]!!
    }
    tasks.start(loop, "late", logsCompletion = true)
    tasks.waitFor(2)
}
