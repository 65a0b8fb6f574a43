// needs: core context threads cancellable dispatchers builders blocking
package kcts.cases.dispatch.blockingOrder

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/blocking/each-kind-of-task-keeps-its-turn
fun blockingEachKindOfTaskKeepsItsTurn() = runBlocking {
    launch(start = CoroutineStart.UNDISPATCHED) { logEnding("second") { stall() } }
    launch(start = CoroutineStart.UNDISPATCHED) { logEnding("third") { stall() } }
    launch { log("first") }
    unpark().resume(Unit)
    unparkCancellable().cancel()
    launch { log("fourth") }
    yield()
    log("fifth")
}

// case: dispatch/blocking/tasks-from-two-threads-keep-their-turn
fun blockingTasksFromTwoThreadsKeepTheirTurn() {
    var inOrder = 0
    runBlocking {
        for (turn in 0 until 70) {
            val launchNext: () -> Unit = { launch { if (turn == inOrder) inOrder++ } }
            if (turn % 20 == 10) onThread("thread1", launchNext) else launchNext()
        }
    }
    log("in-order", inOrder)
}
