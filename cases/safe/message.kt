// needs: core exceptions safe
package kcts.cases.safe.message

import kcts.*
import kcts.cases.safe.shared.*
import kotlin.coroutines.*

// case: safe/twice/says-already-resumed
fun saysAlreadyResumed() {
    start { park(it) }
    val continuation = unpark()
    continuation.resume(1)
    val second = runCatching { continuation.resumeWithException(failure("boom")) }
    logResult("second", second)
    second.onFailure {
        logMessage("message", it)
        log("cause", it.cause)
    }
}
