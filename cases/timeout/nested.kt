// needs: core cancellable dispatchers delay timeouts
package kcts.cases.timeout.nested

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun expire(block: suspend () -> Any?) {
    startOnClock(block)
    advance(100)
    runAll()
}

// case: timeout/nested/or-null-throws-the-inner-timeout
fun nestedOrNullThrowsTheInnerTimeout() = expire {
    withTimeoutOrNull(200) { reporting("inner") { withTimeout(100) { waitCancellably() } } }
}

// case: timeout/nested/or-null-throws-the-outer-timeout
fun nestedOrNullThrowsTheOuterTimeout() = expire {
    withTimeoutOrNull(100) { reporting("inner") { withTimeoutOrNull(200) { waitCancellably() } } }
}

// case: timeout/nested/or-null-throws-an-immediate-timeout
fun nestedOrNullThrowsAnImmediateTimeout() = startOnClock {
    withTimeoutOrNull(100) { withTimeout(0) { giveResult() } }
}

// case: timeout/nested/both-expire-inner-first
fun nestedBothExpireInnerFirst() = expire {
    withTimeout(100) { reporting("inner") { withTimeoutOrNull(50) { waitCancellably() } } }
}

// case: timeout/nested/both-expire-outer-first
fun nestedBothExpireOuterFirst() = expire {
    withTimeout(50) { reporting("inner") { withTimeoutOrNull(100) { waitCancellably() } } }
}
