// needs: core safe
package kcts.cases.safe.cancellation

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: safe/twice/a-cancellation-forgives-nothing
fun aCancellationForgivesNothing() {
    val function = suspend { suspendCoroutine<Any?> { park(it) } }
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion()) }
    val continuation = unpark()
    continuation.resumeWithException(cancellation("stop"))
    logOutcome("second") { continuation.resume(1) }
    logOutcome("third") { continuation.resumeWithException(cancellation("other")) }
}
