// needs: core equality cancellable dispatchers
package kcts.cases.cancellable.values

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun passInsideBlock(value: Any) = insideBlock { resume(value) }

private fun passThroughQueue(value: Any) = afterSuspending(queueDispatcher("queue")) {
    resume(value)
    runAll()
}

// case: cancellable/values/equals-is-not-asked-inside-block
fun valuesEqualsIsNotAskedInsideBlock() {
    passInsideBlock(touchy())
    passInsideBlock(liar())
}

// case: cancellable/values/equals-is-not-asked-by-the-task
fun valuesEqualsIsNotAskedByTheTask() {
    passThroughQueue(touchy())
    passThroughQueue(liar())
}

// case: cancellable/values/exception-is-returned
fun valuesExceptionIsReturned() {
    passInsideBlock(failure("error"))
    passThroughQueue(cancellation("stop"))
}

// case: cancellable/values/own-continuation-is-returned
fun valuesOwnContinuationIsReturned() = afterSuspending {
    resume(named("continuation", this))
    logContinuationState("state", this)
}
