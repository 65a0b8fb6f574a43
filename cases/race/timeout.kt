// needs: core context threads cancellable dispatchers delay timeouts jobs
package kcts.cases.race.timeout

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun timeoutAgainstEnd(call: suspend () -> Any?) = race {
    logResult("start", startRacer(clockDispatcher("clock"), call))
    val continuation = unpark()
    val scope = continuation.context[Job]!!
    startRival(takeTimeout())
    continuation.resume(1)
    runAll()
    joinRival()
    runAll()
    logJobState("scope", scope)
}

// case: race/timeout/against-the-blocks-end
fun timeoutAgainstTheBlocksEnd() = timeoutAgainstEnd {
    withTimeout(100) { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }
}

// case: race/timeout/or-null-against-a-resume
fun timeoutOrNullAgainstAResume() = timeoutAgainstEnd {
    withTimeoutOrNull(100) { suspendCancellableCoroutine<Any?> { park(it) } }
}
