// needs: core context dispatchers delay timeouts jobs
package kcts.cases.timeout.busy

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.overrun(): String {
    advance(100)
    logOutcome("ensure-active") { ensureActive() }
    return "late"
}

// case: timeout/busy/keeps-its-value
fun busyKeepsItsValue() = startOnClock { withTimeout(100) { overrun() } }

// case: timeout/busy/or-null-keeps-its-value
fun busyOrNullKeepsItsValue() = startOnClock { withTimeoutOrNull(100) { overrun() } }

// case: timeout/busy/keeps-its-cancellation
fun busyKeepsItsCancellation() = startOnClock {
    withTimeoutOrNull<Any?>(100) {
        advance(100)
        throw cancellation("stop")
    }
}

// case: timeout/busy/or-null-returns-null-if-it-checks
fun busyOrNullReturnsNullIfItChecks() = startOnClock {
    withTimeoutOrNull(100) {
        advance(100)
        ensureActive()
    }
}

// case: timeout/busy/loses-its-value-to-an-outer-timeout
fun busyLosesItsValueToAnOuterTimeout() = startOnClock {
    withTimeout(100) { reporting("inner") { withTimeout(200) { overrun() } } }
}
