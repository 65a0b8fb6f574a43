// needs: core context interception threads builders executors blocking
package kcts.cases.dispatch.blockingThreads

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: dispatch/blocking/continues-on-blocked-thread
fun blockingContinuesOnBlockedThread() {
    lateinit var resumer: CaseThread
    logResult("run-blocking") {
        runBlocking {
            val result = runCatching {
                suspendCoroutineUninterceptedOrReturn<Any?> {
                    val intercepted = it.intercepted()
                    resumer = spawn("thread1") { intercepted.resume("value") }
                    COROUTINE_SUSPENDED
                }
            }
            logResult("block", result)
            result.getOrThrow()
        }
    }
    resumer.join()
}

// case: dispatch/blocking/uses-given-dispatcher
fun blockingUsesGivenDispatcher() = logResult("run-blocking") {
    runBlocking(Dispatchers.Default) { log("block") }
}

// case: dispatch/blocking/waits-for-child-elsewhere
fun blockingWaitsForChildElsewhere() = logResult("run-blocking") {
    runBlocking<Unit> { launch(Dispatchers.Default) { log("child") } }
}

// case: dispatch/blocking/given-dispatcher-still-serves-outer-loop
fun blockingGivenDispatcherStillServesOuterLoop() = logOutcome("outer") {
    runBlocking {
        launch { log("child") }
        logOutcome("inner") { runBlocking(Dispatchers.Default) {} }
    }
}
