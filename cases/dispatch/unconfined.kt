// needs: core create safe dispatchers
package kcts.cases.dispatch.unconfined

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: dispatch/unconfined/runs-inside-start-and-resume
fun unconfinedRunsInsideStartAndResume() {
    waitingBlock().startCoroutine(completion(Dispatchers.Unconfined))
    log("started")
    unpark().resumeWithException(failure("error"))
    log("resumed")
}

// case: dispatch/unconfined/long-chain-does-not-overflow
fun unconfinedLongChainDoesNotOverflow() {
    var count = 0
    val completion = Continuation<Unit>(Dispatchers.Unconfined) { it.getOrThrow() }
    fun startLink() {
        suspend { if (++count < 30000) startLink() }.startCoroutine(completion)
    }
    startLink()
    log("ran", count)
}

// case: dispatch/unconfined/failure-does-not-stop-the-loop
fun unconfinedFailureDoesNotStopTheLoop() {
    var count = 0
    startQuietly(Dispatchers.Unconfined) {
        startQuietly(Dispatchers.Unconfined) { count++ }
        startQuietly(Dispatchers.Unconfined) { throw failure("error") }
        startQuietly(Dispatchers.Unconfined) { count++ }
    }
    log("ran", count)
}

// case: dispatch/unconfined/nested-starts-queue-up
fun unconfinedNestedStartsQueueUp() {
    startQuietly(Dispatchers.Unconfined) {
        startQuietly(Dispatchers.Unconfined) {
            startQuietly(Dispatchers.Unconfined) { log("c") }
            log("a")
        }
        startQuietly(KeepingDispatcher { false }) { log("b") }
        log("outer")
    }
    log("started")
}

// case: dispatch/unconfined/nested-resume-waits
fun unconfinedNestedResumeWaits() {
    startInPlace(Dispatchers.Unconfined, waitingBlock())
    startQuietly(Dispatchers.Unconfined) {
        unpark().resume("value")
        log("outer")
    }
    log("started")
}

private fun wideLoop(ending: suspend () -> Unit) {
    var count = 0
    startQuietly(Dispatchers.Unconfined) {
        repeat(300) { startQuietly(Dispatchers.Unconfined) { count++ } }
        ending()
    }
    log("ran", count)
}

// case: dispatch/unconfined/many-run-although-the-outermost-fails
fun unconfinedManyRunAlthoughTheOutermostFails() = wideLoop { throw failure("error") }

// case: dispatch/unconfined/many-run-although-the-outermost-suspends
fun unconfinedManyRunAlthoughTheOutermostSuspends() = wideLoop { suspendCoroutineUninterceptedOrReturn { park(it) } }

// case: dispatch/unconfined/runs-at-once-inside-a-task
fun unconfinedRunsAtOnceInsideATask() {
    startQuietly(queueDispatcher("queue")) {
        waitingBlock().startCoroutine(completion(Dispatchers.Unconfined))
        log("started")
        unpark().resumeWithException(failure("error"))
        log("resumed")
    }
    runAll()
}
