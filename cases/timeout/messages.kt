// needs: core exceptions cancellable dispatchers delay timeouts
package kcts.cases.timeout.messages

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun timeOut(limit: Long) {
    val completion = Continuation<Any?>(clockDispatcher("clock")) { logMessage("message", it.exceptionOrNull()!!) }
    val block = suspend { withTimeout(limit) { suspendCancellableCoroutine<Any?> { park(it) } } }
    runCatching { block.startCoroutineUninterceptedOrReturn(completion) }.onFailure { logMessage("message", it) }
    advance(limit)
    runAll()
}

// case: timeout/message/names-the-limit
fun messageNamesTheLimit() = timeOut(1500)

// case: timeout/message/with-no-time
fun messageWithNoTime() = timeOut(0)
