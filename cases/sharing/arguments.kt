// needs: core dispatchers jobs flows sharing context channel-flows
package kcts.cases.sharing.arguments

import kcts.*
import kcts.cases.sharing.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: sharing/arguments/negative-replay-after-a-buffer
fun negativeReplayAfterABuffer() {
    val job = Job()
    for (policy in Policy.values()) {
        val started = beginPolicy(policy)
        logOutcome("share") { flow<Int> { log("upstream") }.buffer(5).shareIn(CaseScope(scopeOf(job)), started, -2) }
        runAll()
    }
    cancelAndRun(job)
}

private fun negativeTime(stop: Long, expiration: Long) {
    val job = Job()
    val scope = CaseScope(scopeOf(job))
    logOutcome("shareIn") { flowOf(1).shareIn(scope, SharingStarted.WhileSubscribed(stop, expiration)) }
    logOutcome("stateIn") { flowOf(1).stateIn(scope, SharingStarted.WhileSubscribed(stop, expiration), null) }
    cancelAndRun(job)
}

// case: sharing/arguments/negative-stop-timeout
fun negativeStopTimeout() = negativeTime(-1, 10)

// case: sharing/arguments/negative-expiration
fun negativeExpiration() = negativeTime(10, -1)
