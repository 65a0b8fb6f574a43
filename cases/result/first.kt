// needs: core safe context cancellable dispatchers jobs deferred builders select
package kcts.cases.result.first

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

private fun resumeTwice(continuation: Continuation<Any?>, first: Any?) {
    continuation.resume(first)
    log("refused", runCatching { continuation.resume(2) }.isFailure)
}

private fun start(block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(EmptyCoroutineContext)) }

// case: result/first/null-or-unit-uses-up-a-safe-continuation
fun nullOrUnitUsesUpASafeContinuation() {
    for (first in listOf(null, Unit)) start { suspendCoroutine<Any?> { resumeTwice(it, first) } }
}

// case: result/first/null-or-unit-uses-up-a-cancellable-continuation
fun nullOrUnitUsesUpACancellableContinuation() {
    for (first in listOf(null, Unit)) start { suspendCancellableCoroutine<Any?> { resumeTwice(it, first) } }
}

// case: result/first/null-or-unit-completes-a-deferred
fun nullOrUnitCompletesADeferred() {
    for (first in listOf(null, Unit)) {
        val deferred = CompletableDeferred<Any?>()
        calls("waiting") { select<Any?> { deferred.onAwait { it } } }
        log("first", deferred.complete(first))
        log("second", deferred.complete(2))
        runAll()
        calls("ready") { select<Any?> { deferred.onAwait { it } } }
        runAll()
        calls("await") { deferred.await() }
        runAll()
    }
}
