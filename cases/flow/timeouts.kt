// needs: core context cancellable dispatchers delay timeouts jobs builders flows
package kcts.cases.flow.timeouts

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun whoseTimeout(handling: Flow<Int>.() -> Flow<Int>) {
    val scope = timedScopeOf()
    calls("outside", scope) { withTimeout(10) { flow<Int> { delay(1000) }.handling().collect { log("got") } } }
    passUntil(20)
    calls("inside", scope) { flow<Int> { withTimeout(10) { delay(1000) } }.handling().collect { log("got") } }
    passUntil(40)
}

private fun refuse(): Boolean {
    log("handled")
    return false
}

// case: flow/timeouts/catch-takes-only-the-upstreams
fun catchTakesOnlyTheUpstreams() = whoseTimeout {
    this.catch {
        log("handled")
        throw it
    }
}

// case: flow/timeouts/retry-takes-only-the-upstreams
fun retryTakesOnlyTheUpstreams() = whoseTimeout { retry(1) { refuse() } }

// case: flow/timeouts/retry-when-takes-only-the-upstreams
fun retryWhenTakesOnlyTheUpstreams() = whoseTimeout { retryWhen { _, _ -> refuse() } }
