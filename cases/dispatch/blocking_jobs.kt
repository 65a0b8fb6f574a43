// needs: core context cancellable jobs builders blocking
package kcts.cases.dispatch.blockingJobs

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/blocking/waits-for-children
fun blockingWaitsForChildren() = logResult("run-blocking") {
    runBlocking {
        launch {
            launch { log("grandchild") }
            log("child")
        }
        log("block")
        "value"
    }
}

// case: dispatch/blocking/child-fails-and-parent-survives
fun blockingChildFailsAndParentSurvives() {
    val parent = Job()
    logResult("run-blocking") {
        runBlocking(parent) {
            launch { throw failure("error") }
            val result = runCatching { suspendCancellableCoroutine<Any?> { park(it) } }
            logResult("block", result)
            result.getOrThrow()
        }
    }
    logJobState("parent", parent)
    parent.complete()
}

// case: dispatch/blocking/parent-cancelled-meanwhile
fun blockingParentCancelledMeanwhile() {
    val parent = Job()
    logResult("run-blocking") {
        runBlocking(parent) {
            parent.cancel(cancellation("stop"))
            "value"
        }
    }
}

// case: dispatch/blocking/parent-cancelled-before
fun blockingParentCancelledBefore() {
    val parent = Job()
    parent.cancel(cancellation("stop"))
    logResult("run-blocking") { runBlocking(parent) { suspendCancellableCoroutine<Any?> { park(it) } } }
}

// case: dispatch/blocking/child-cancelled-in-the-queue
fun blockingChildCancelledInTheQueue() = logOutcome("run-blocking") {
    runBlocking {
        val child = launch(start = CoroutineStart.UNDISPATCHED) {
            val result = runCatching { suspendCancellableCoroutine<Any?> { park(it) } }
            logResult("child", result)
            result.getOrThrow()
        }
        unpark().resume("value")
        child.cancel(cancellation("stop"))
    }
}
