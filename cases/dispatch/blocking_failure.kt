// needs: core context threads cancellable dispatchers jobs builders executors blocking
package kcts.cases.dispatch.blockingFailure

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.slowChild() = launch(start = CoroutineStart.UNDISPATCHED) {
    try {
        stall()
    } finally {
        withContext(NonCancellable) { yield() }
        log("cleaned-up")
    }
}

private fun blockUnderParent(
    dispatcher: CoroutineContext = EmptyCoroutineContext,
    block: suspend CoroutineScope.() -> Any?,
) {
    val parent = Job()
    logEnding("run-blocking") { runBlocking(parent + loggingHandler("reported") + dispatcher, block) }
    logJobState("parent", parent)
    parent.complete()
}

// case: dispatch/blocking/failed-block-waits-for-cleanup
fun blockingFailedBlockWaitsForCleanup() = blockUnderParent {
    slowChild()
    throw failure("error")
}

// case: dispatch/blocking/failed-block-waits-on-given-dispatcher
fun blockingFailedBlockWaitsOnGivenDispatcher() = blockUnderParent(Dispatchers.Default) {
    slowChild()
    throw failure("error")
}

// case: dispatch/blocking/child-fails-after-the-block
fun blockingChildFailsAfterTheBlock() = blockUnderParent {
    slowChild()
    launch { throw failure("error") }
    "value"
}

// case: dispatch/blocking/cancels-only-its-own-job
fun blockingCancelsOnlyItsOwnJob() = blockUnderParent {
    slowChild()
    cancel()
    stall()
}

// case: dispatch/blocking/parent-cancelled-by-another-thread
fun blockingParentCancelledByAnotherThread() = logEnding("run-blocking") {
    val parent = Job()
    runBlocking(parent) {
        slowChild()
        launch(Dispatchers.Default) { parent.cancel() }
        stall()
    }
}
