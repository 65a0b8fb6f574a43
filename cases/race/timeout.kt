// needs: core context threads cancellable dispatchers delay timeouts jobs
package kcts.cases.race.timeout

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

/** Returns whether the scope's completion handler got a cause. */
private fun Race.endWhileTimingOut(call: suspend () -> Any?): Boolean {
    logResult("start", startRacer(clockDispatcher("clock"), call))
    val continuation = unpark()
    val scope = continuation.context[Job]!!
    var hadCause = false
    scope.invokeOnCompletion { hadCause = it != null }
    startRival(takeTimeout())
    continuation.resume(1)
    runAll()
    joinRival()
    runAll()
    logJobState("scope", scope)
    return hadCause
}

private suspend fun parkWithTimeout() = withTimeout(100) { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }

// case: race/timeout/against-the-blocks-end
fun timeoutAgainstTheBlocksEnd() = race { endWhileTimingOut { parkWithTimeout() } }

// case: race/timeout/or-null-against-a-resume
fun timeoutOrNullAgainstAResume() = race {
    endWhileTimingOut { withTimeoutOrNull(100) { suspendCancellableCoroutine<Any?> { park(it) } } }
}

// case: race/timeout/scope-ends-one-way
fun timeoutScopeEndsOneWay() = race { log("had-cause", endWhileTimingOut { parkWithTimeout() }) }
