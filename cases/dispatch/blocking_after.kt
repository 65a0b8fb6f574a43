// needs: core context threads blocking interception dispatchers delay timeouts timers builders job-helpers parallelism
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.dispatch.blocking_after

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun endedLoop() = runBlocking { coroutineContext[ContinuationInterceptor] as CoroutineDispatcher }

// case: dispatch/blocking-after/thread-serves-the-next-call
fun threadServesTheNextCall() {
    endedLoop()
    runBlocking {
        log("block")
        yield()
        log("resumed")
    }
}

// case: dispatch/blocking-after/new-timers-still-fire
fun newTimersStillFire() {
    val loop = endedLoop()
    gatherEvents()
    CaseScope(loop).launch(start = CoroutineStart.UNDISPATCHED) {
        logEnding("delay") { delay(1) }
        logEnding("timeout") { withTimeout(1) { awaitCancellation() } }
        signal("done")
    }
    awaitSignal("done")
    logGathered()
}

// case: dispatch/blocking-after/limit-must-be-positive
fun limitMustBePositive() = logOutcome("view") { endedLoop().limitedParallelism(0) }
