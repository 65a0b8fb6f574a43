// needs: core safe cancellable deferred channels
package kcts.cases.result.repeats

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

private fun results(): List<Result<Any?>> = listOf(
    Result.success(1),
    Result.success(null),
    Result.success(Unit),
    Result.failure(failure("error")),
    Result.failure(cancellation("stop")),
)

private fun resumeTwice(continuation: Continuation<Any?>, result: Result<Any?>) {
    continuation.resumeWith(result)
    logOutcome("second") { continuation.resumeWith(result) }
}

private fun inItsBlock(suspends: suspend ((Continuation<Any?>) -> Unit) -> Any?) {
    for (result in results()) {
        val function = suspend { suspends { resumeTwice(it, result) } }
        logResult("start") { function.startCoroutineUninterceptedOrReturn(completion()) }
    }
}

private fun afterItsBlock(function: suspend () -> Any?) {
    for (result in results()) {
        function.startCoroutineUninterceptedOrReturn(completion())
        resumeTwice(unpark(), result)
    }
}

// case: result/repeats/safe-continuation-in-its-block
fun safeContinuationInItsBlock() = inItsBlock { block -> suspendCoroutine<Any?> { block(it) } }

// case: result/repeats/safe-continuation-later
fun safeContinuationLater() = afterItsBlock { suspendCoroutine<Any?> { park(it) } }

// case: result/repeats/cancellable-continuation-in-its-block
fun cancellableContinuationInItsBlock() = inItsBlock { block -> suspendCancellableCoroutine<Any?> { block(it) } }

// case: result/repeats/cancellable-continuation-later
fun cancellableContinuationLater() = afterItsBlock { suspendCancellableCoroutine<Any?> { park(it) } }

// case: result/repeats/deferred
fun ofADeferred() {
    for (result in results()) {
        val deferred = CompletableDeferred<Any?>()
        log("first", deferred.completeWith(result))
        log("second", deferred.completeWith(result))
    }
}

// case: result/repeats/cause-of-a-close
fun causeOfAClose() {
    for (cause in listOf(failure("error"), cancellation("stop"))) {
        val channel = Channel<Int>(1)
        log("first", channel.close(cause))
        log("second", channel.close(cause))
    }
}
