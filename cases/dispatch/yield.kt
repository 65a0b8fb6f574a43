// needs: core dispatchers
package kcts.cases.dispatch.yield

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/yield/takes-turns
fun yieldTakesTurns() {
    val queue = queueDispatcher("queue")
    startInPlace(queue, yieldingBlock("a", 2))
    startInPlace(queue, yieldingBlock("b", 2))
    runAll()
}

// case: dispatch/yield/dispatches-even-if-not-needed
fun yieldDispatchesEvenIfNotNeeded() {
    val dispatcher = KeepingDispatcher { false }
    startInPlace(dispatcher, yieldingBlock("a", 1))
    dispatcher.task.run()
}

// case: dispatch/yield/without-dispatcher
fun yieldWithoutDispatcher() = startInPlace(EmptyCoroutineContext, yieldingBlock("a", 2))

// case: dispatch/yield/unconfined-outside-a-loop
fun yieldUnconfinedOutsideALoop() = startInPlace(Dispatchers.Unconfined, yieldingBlock("a", 2))
