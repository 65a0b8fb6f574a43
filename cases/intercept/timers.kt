// needs: core threads interception delay timeouts timers select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.intercept.timers

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

/** The timer may fire before the call has suspended. */
private fun waits(name: String, wait: suspend () -> Any?) {
    var isInWrapper = false
    val plain = interceptor(
        intercept = { wrapped ->
            wrapper(wrapped) { result ->
                val outer = isInWrapper
                isInWrapper = true
                wrapped.resumeWith(result)
                isInWrapper = outer
            }
        },
        release = {},
    )
    val completion = Continuation<Any?>(plain) { result ->
        if (!isInWrapper) log("bypassed")
        logEnding(name) { result.getOrThrow() }
        signal(name)
    }
    val result = runCatching { wait.startCoroutineUninterceptedOrReturn(completion) }
    if (result.getOrNull() === COROUTINE_SUSPENDED) awaitSignal(name) else logEnding(name) { result.getOrThrow() }
}

// case: intercept/timers/end-through-the-wrapper
fun endThroughTheWrapper() {
    gatherEvents()
    waits("delay") { delay(2) }
    waits("limit") { withTimeout(2) { delay(Long.MAX_VALUE) } }
    waits("on-timeout") { select<Any?> { onTimeout(2) { 1 } } }
    logGathered()
}
