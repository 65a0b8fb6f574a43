// needs: core context dispatchers jobs lists flows shared-flows state-flows sharing cancellable interception channel-flows
package kcts.cases.sharing.upstream

import kcts.*
import kcts.cases.sharing.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: sharing/upstream/that-has-ended-restarts-only-while-subscribed
fun thatHasEndedRestartsOnlyWhileSubscribed() = inEachWay(*Policy.values()) {
    val job = Job()
    val upstream = flow<Int> {
        log("upstream")
        emit(1)
    }
    val hot = share(upstream, scopeOf(job))
    val first = subscribeTo(hot)
    val second = subscribeTo(hot)
    logJobState("subscriber", first)
    cancelAndRun(first)
    cancelAndRun(second)
    logCache(hot)
    cancelAndRun(subscribeTo(hot))
    logJobState("scope", job)
    cancelAndRun(job)
}

private fun Sharing.failsUnder(job: Job) {
    val upstream = flow<Int> {
        log("upstream")
        emit(1)
        stall()
        throw failure("error")
    }
    val hot = share(upstream, scopeOf(job))
    val subscriber = subscribeTo(hot)
    proceed()
    logJobState("scope", job)
    logJobState("subscriber", subscriber)
    cancelAndRun(subscriber)
    cancelAndRun(subscribeTo(hot))
    logCache(hot)
    cancelAndRun(job)
}

// case: sharing/upstream/failure-cancels-the-scope
fun failureCancelsTheScope() = inEachWay(*Policy.values()) { failsUnder(Job()) }

// case: sharing/upstream/failure-ends-the-sharing-under-a-supervisor
fun failureEndsTheSharingUnderASupervisor() = inEachWay(*Policy.values()) { failsUnder(SupervisorJob()) }

// case: sharing/upstream/runs-in-the-scope
fun runsInTheScope() = inEachWay(*Policy.values()) {
    val job = Job()
    val key = CaseKey()
    val scope = job + element("of-the-scope", key) + queueDispatcher("own")
    val upstream = flow<Int> {
        log("on", currentCoroutineContext()[ContinuationInterceptor])
        log("with", currentCoroutineContext()[key])
    }
    cancelAndRun(subscribeTo(share(upstream, scope)))
    cancelAndRun(subscribeTo(share(upstream.flowOn(queueDispatcher("other")), scope)))
    cancelAndRun(job)
}
