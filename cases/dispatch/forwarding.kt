// needs: core dispatchers
package kcts.cases.dispatch.forwarding

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private object Forwarding : CoroutineDispatcher() {
    override fun isDispatchNeeded(context: CoroutineContext) = false

    override fun dispatch(context: CoroutineContext, block: Runnable) = Dispatchers.Unconfined.dispatch(context, block)
}

// case: dispatch/yield/forwarded-to-unconfined-does-not-overflow
fun yieldForwardedToUnconfinedDoesNotOverflow() {
    val completion = completion(Forwarding)
    val block = suspend {
        var yields = 0
        while (yields < 30000) {
            yield()
            yields++
        }
        yields
    }
    // Started in place, so that the first yield finds no event loop.
    val outcome = runCatching { block.startCoroutineUninterceptedOrReturn(completion) }
    if (outcome.getOrNull() !== COROUTINE_SUSPENDED) completion.resumeWith(outcome)
    log("started")
}
