// needs: core context dispatchers jobs flows sharing cancellable delay lists job-helpers shared-flows
package kcts.cases.sharing.beginning

import kcts.*
import kcts.cases.sharing.shared.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: sharing/beginning/eagerly-waits-for-its-dispatcher
fun eagerlyWaitsForItsDispatcher() = inBothForms(SharingStarted.Eagerly) {
    val job = Job()
    share(flow { log("upstream") }, scopeOf(job))
    log("returned")
    runAll()
    cancelAndRun(job)
}

private fun visitWith(started: SharingStarted) {
    val job = Job()
    val upstream = flow {
        emit(1)
        logEnding("upstream") { awaitCancellation() }
    }
    val hot = upstream.shareIn(CaseScope(timedScopeOf(job)), started, 1)
    cancelAndRun(subscribeTo(hot))
    for (time in 1L..2L) {
        passUntil(time)
        logList("cache", hot.replayCache)
    }
    cancelAndRun(job)
}

// case: sharing/beginning/only-a-stop-timeout
fun onlyAStopTimeout() = visitWith(SharingStarted.WhileSubscribed(stopTimeout = 2.milliseconds))

// case: sharing/beginning/only-an-expiration
fun onlyAnExpiration() = visitWith(SharingStarted.WhileSubscribed(replayExpiration = 2.milliseconds))
