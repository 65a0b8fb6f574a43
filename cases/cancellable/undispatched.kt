// needs: core cancellable dispatchers
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.cancellable.undispatched

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: cancellable/undispatched/value
fun undispatchedValue() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queue) {
        logOutcome("resume") { queue.resumeUndispatched("first") }
        logContinuationState("state", this)
    }
}

// case: cancellable/undispatched/exception
fun undispatchedException() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queue) {
        logOutcome("resume") { queue.resumeUndispatchedWithException(failure("error")) }
    }
}

// case: cancellable/undispatched/twice
fun undispatchedTwice() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queue) {
        logOutcome("resume") { queue.resumeUndispatched("first") }
        logOutcome("resume") { queue.resumeUndispatchedWithException(failure("error")) }
    }
}

// case: cancellable/undispatched/after-cancel
fun undispatchedAfterCancel() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queue) {
        log("cancel", cancel(failure("cause")))
        logOutcome("resume") { queue.resumeUndispatched("first") }
        log("run")
        runAll()
    }
}

// case: cancellable/undispatched/inside-block
fun undispatchedInsideBlock() {
    val queue = queueDispatcher("queue")
    logDispatches()
    insideBlock(queue) {
        logOutcome("resume") { queue.resumeUndispatched("first") }
    }
}

// case: cancellable/undispatched/value-on-other-dispatcher
fun undispatchedValueOnOtherDispatcher() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queueDispatcher("other")) {
        logOutcome("resume") { queue.resumeUndispatched("first") }
        log("run")
        runAll()
    }
}

// case: cancellable/undispatched/exception-on-other-dispatcher
fun undispatchedExceptionOnOtherDispatcher() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending(queueDispatcher("other")) {
        logOutcome("resume") { queue.resumeUndispatchedWithException(failure("error")) }
        log("run")
        runAll()
    }
}

// case: cancellable/undispatched/coroutine-has-no-dispatcher
fun undispatchedCoroutineHasNoDispatcher() {
    val queue = queueDispatcher("queue")
    logDispatches()
    afterSuspending {
        logOutcome("resume") { queue.resumeUndispatched("first") }
    }
}
