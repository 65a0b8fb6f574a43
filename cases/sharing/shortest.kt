// needs: core context cancellable dispatchers delay jobs flows state-flows sharing
package kcts.cases.sharing.shortest

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun subscriberLeaves(stopTimeout: Long, replayExpiration: Long) {
    val job = Job()
    val scope = CaseScope(timedScopeOf(job))
    val source = flow {
        try {
            emit(1)
            Job().join()
        } finally {
            log("stopped")
        }
    }
    val state = source.stateIn(scope, SharingStarted.WhileSubscribed(stopTimeout, replayExpiration), 0)
    val subscriber = state.launchIn(scope)
    runAll()
    subscriber.cancel()
    for (time in 0L..1L) {
        passUntil(time)
        log("value", state.value)
    }
    job.cancel()
    runAll()
}

// case: sharing/shortest/stop-timeout
fun stopTimeout() = subscriberLeaves(1, 0)

// case: sharing/shortest/replay-expiration
fun replayExpiration() = subscriberLeaves(0, 1)
