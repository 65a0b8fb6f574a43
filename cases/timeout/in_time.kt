// needs: core context cancellable dispatchers delay timeouts
package kcts.cases.timeout.inTime

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun resumeJustInTime(block: suspend () -> Any?) {
    startOnClock(block)
    advance(99)
    unpark().resume("result")
    runAll()
}

// case: timeout/in-time/returns-at-once
fun inTimeReturnsAtOnce() = startOnClock { withTimeout(1) { giveResult() } }

// case: timeout/in-time/or-null-returns-at-once
fun inTimeOrNullReturnsAtOnce() = startOnClock { withTimeoutOrNull(1) { giveResult() } }

// case: timeout/in-time/throws-at-once
fun inTimeThrowsAtOnce() = startOnClock { withTimeout<Any?>(100) { throw failure("error") } }

// case: timeout/in-time/returns-after-suspending
fun inTimeReturnsAfterSuspending() = resumeJustInTime { withTimeout(100) { waitCancellably() } }

// case: timeout/in-time/or-null-returns-after-suspending
fun inTimeOrNullReturnsAfterSuspending() = resumeJustInTime { withTimeoutOrNull(100) { waitCancellably() } }

// case: timeout/in-time/or-null-throws-the-blocks-cancellation
fun inTimeOrNullThrowsTheBlocksCancellation() {
    startOnClock { withTimeoutOrNull(100) { waitCancellably() } }
    unpark().resumeWithException(cancellation("stop"))
    runAll()
}

// case: timeout/in-time/largest-limit-has-a-timer
fun inTimeLargestLimitHasATimer() = startOnClock { withTimeout(Long.MAX_VALUE) { giveResult() } }

// case: timeout/in-time/caller-continues-in-place
fun inTimeCallerContinuesInPlace() {
    logDispatches()
    startOnClock { withTimeout(100) { waitRaw() } }
    unpark().resume("result")
    log("resumed")
}
