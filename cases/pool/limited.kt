// needs: core context cancellable dispatchers delay timeouts jobs builders parallelism
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.pool.limited

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

// case: pool/limited/one-at-a-time
fun oneAtATime() {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(1))
    scope.launch {
        log("a")
        runAll()
        log("a-ends")
    }
    scope.launch { log("b") }
    scope.launch { log("c") }
    log("launched")
    runAll()
}

// case: pool/limited/two-at-a-time
fun twoAtATime() {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(2))
    repeat(3) {
        scope.launch {
            log("begins")
            runAll()
            log("ends")
        }
    }
    runAll()
}

// case: pool/limited/is-no-mutex
fun isNoMutex() {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(1))
    scope.launch {
        stall()
        log("first")
    }
    runAll()
    scope.launch { log("second") }
    runAll()
    proceed()
}

// case: pool/limited/views-are-independent
fun viewsAreIndependent() {
    val queue = queueDispatcher("queue")
    val second = queue.limitedParallelism(1)
    CaseScope(queue.limitedParallelism(1)).launch {
        launch(second) { log("other") }
        runAll()
        log("ends")
    }
    runAll()
}

// case: pool/limited/view-of-a-view
fun viewOfAView() {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(1).limitedParallelism(2))
    repeat(2) {
        scope.launch {
            log("begins")
            runAll()
            log("ends")
        }
    }
    runAll()
}

// case: pool/limited/gives-way-after-sixteen
fun givesWayAfterSixteen() {
    val queue = queueDispatcher("queue")
    CaseScope(queue.limitedParallelism(1)).launch {
        repeat(15) { yield() }
        log("sixteenth")
        yield()
        log("seventeenth")
    }
    CaseScope(queue).launch { log("other") }
    runAll()
}

// case: pool/limited/needs-a-positive-limit
fun needsAPositiveLimit() {
    logOutcome("view") { queueDispatcher("queue").limitedParallelism(0) }
}

// case: pool/limited/not-of-unconfined
fun notOfUnconfined() {
    logOutcome("view") { Dispatchers.Unconfined.limitedParallelism(1) }
}

// case: pool/limited/refusal-loses-no-worker
fun refusalLosesNoWorker() {
    val view = hesitantDispatcher(1).limitedParallelism(1)
    val first = CaseScope(scopeOf()).async { withContext(view) { 1 } }
    runAll()
    logJobState("first", first)
    calls("second") { withContext(view) { 2 } }
    runAll()
}

// case: pool/limited/failing-coroutine-loses-no-worker
fun failingCoroutineLosesNoWorker() {
    val scope = CaseScope(loggingHandler("reported") + queueDispatcher("queue").limitedParallelism(1))
    scope.launch { throw failure("error") }
    runAll()
    scope.launch { log("next") }
    runAll()
}

// case: pool/limited/uses-the-clock-of-its-base
fun usesTheClockOfItsBase() {
    calls("timed", clockDispatcher("clock").limitedParallelism(1)) {
        delay(10)
        withTimeout(20) { stall() }
    }
    advance(10)
    runAll()
    advance(20)
    runAll()
}

// case: pool/limited/resumed-one-waits-its-turn
fun resumedOneWaitsItsTurn() {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(1))
    val gate = Job()
    scope.launch {
        gate.join()
        log("resumed")
    }
    runAll()
    scope.launch {
        gate.cancel()
        runAll()
        log("ends")
    }
    runAll()
}

private fun limitLasts(limit: Int) {
    val scope = CaseScope(queueDispatcher("queue").limitedParallelism(limit))
    repeat(2) {
        var depth = 0
        var deepest = 0
        var finished = 0
        repeat(100) {
            scope.launch {
                deepest = maxOf(deepest, ++depth)
                runAll()
                depth--
                finished++
            }
        }
        runAll()
        log("at-once", deepest)
        log("finished", finished)
    }
}

// case: pool/limited/limit-of-one-lasts
fun limitOfOneLasts() = limitLasts(1)

// case: pool/limited/limit-of-twenty-lasts
fun limitOfTwentyLasts() = limitLasts(20)
