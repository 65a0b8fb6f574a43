// needs: core cancellable dispatchers delay timeouts
package kcts.cases.timeout.expired

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun expire(block: suspend () -> Any?) {
    startOnClock(block)
    advance(100)
    log("expired")
    runAll()
}

private fun throwAfterTimeout(other: Throwable) = expire {
    withTimeoutOrNull(100) {
        try {
            suspendCancellableCoroutine<Any?> { park(it) }
        } catch (e: CancellationException) {
            throw other
        }
    }
}

// case: timeout/expired/throws
fun expiredThrows() = expire { withTimeout(100) { waitCancellably() } }

// case: timeout/expired/or-null-returns-null
fun expiredOrNullReturnsNull() = expire { withTimeoutOrNull(100) { waitCancellably() } }

// case: timeout/expired/overtakes-a-queued-resume
fun expiredOvertakesAQueuedResume() {
    startOnClock { withTimeout(100) { waitCancellably() } }
    unpark().resume("result")
    advance(100)
    log("expired")
    runAll()
}

// case: timeout/expired/waits-for-a-block-that-ignores-it
fun expiredWaitsForABlockThatIgnoresIt() {
    expire { withTimeout(100) { waitRaw() } }
    unpark().resume("late")
    runAll()
}

// case: timeout/expired/catching-does-not-undo-it
fun expiredCatchingDoesNotUndoIt() = expire {
    withTimeoutOrNull(100) {
        runCatching { waitCancellably() }
        "late"
    }
}

// case: timeout/expired/failure-replaces-it
fun expiredFailureReplacesIt() = throwAfterTimeout(failure("other"))

// case: timeout/expired/cancellation-does-not-replace-it
fun expiredCancellationDoesNotReplaceIt() = throwAfterTimeout(cancellation("other"))

// case: timeout/no-time/zero
fun noTimeZero() = startOnClock { withTimeout(0) { giveResult() } }

// case: timeout/no-time/negative
fun noTimeNegative() = startOnClock { withTimeout(-1) { giveResult() } }

// case: timeout/no-time/or-null-zero
fun noTimeOrNullZero() = startOnClock { withTimeoutOrNull(0) { giveResult() } }

// case: timeout/no-time/or-null-negative
fun noTimeOrNullNegative() = startOnClock { withTimeoutOrNull(-1) { giveResult() } }
