// needs: core cancellable dispatchers delay timeouts equality
package kcts.cases.timeout.values

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: timeout/equals/value-is-returned
fun equalsValueIsReturned() {
    startOnClock { withTimeout(100) { liar() } }
    startOnClock { withTimeout(100) { touchy() } }
}

// case: timeout/equals/or-null-value-is-returned
fun equalsOrNullValueIsReturned() {
    startOnClock { withTimeoutOrNull(100) { liar() } }
    startOnClock { withTimeoutOrNull(100) { touchy() } }
}

// case: timeout/own-objects/or-null-returns-a-timeout-as-a-value
fun ownObjectsOrNullReturnsATimeoutAsAValue() = startOnClock {
    withTimeoutOrNull(100) { runCatching { withTimeout(0) { giveResult() } }.exceptionOrNull() }
}

// case: timeout/causes/or-null-throws-a-failure-from-its-timeout
fun causesOrNullThrowsAFailureFromItsTimeout() {
    startOnClock {
        withTimeoutOrNull(100) {
            try {
                suspendCancellableCoroutine<Any?> { park(it) }
            } catch (e: CancellationException) {
                throw named("error", RuntimeException("error", e))
            }
        }
    }
    advance(100)
    runAll()
}
