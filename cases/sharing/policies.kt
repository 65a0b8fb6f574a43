// needs: core context cancellable dispatchers delay jobs builders lists job-helpers flows shared-flows state-flows sharing
package kcts.cases.sharing.policies

import kcts.*
import kcts.cases.sharing.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun lastingUpstream() = flow<Int> {
    try {
        log("upstream")
        emit(1)
        awaitCancellation()
    } finally {
        log("cleanup")
    }
}

private fun subscribersComeAndGo(policy: Policy) = inEachWay(policy) {
    val job = Job()
    val hot = share(lastingUpstream(), timedScopeOf(job))
    runAll()
    log("nobody-yet")
    val first = subscribeTo(hot)
    val second = subscribeTo(hot)
    cancelAndRun(first)
    log("one-left")
    cancelAndRun(second)
    log("none-left")
    advance(1L shl 40)
    runAll()
    logCache(hot)
    val third = subscribeTo(hot)
    cancelAndRun(job)
    logJobState("scope", job)
    logJobState("subscriber", third)
    cancelAndRun(third)
}

// case: sharing/policies/eagerly-never-stops
fun eagerlyNeverStops() = subscribersComeAndGo(Policy.Eagerly)

// case: sharing/policies/lazily-never-stops
fun lazilyNeverStops() = subscribersComeAndGo(Policy.Lazily)

// case: sharing/policies/while-subscribed-stops-with-the-last
fun whileSubscribedStopsWithTheLast() = subscribersComeAndGo(Policy.WhileSubscribed)

private fun briefSubscriberCounts(started: SharingStarted) = inBothForms(started) {
    val job = Job()
    val hot = share(lastingUpstream(), timedScopeOf(job))
    runAll()
    visit(hot)
    logCache(hot)
    cancelAndRun(job)
}

// case: sharing/policies/lazily-notices-a-brief-subscriber
fun lazilyNoticesABriefSubscriber() = briefSubscriberCounts(SharingStarted.Lazily)

// case: sharing/policies/while-subscribed-notices-a-brief-subscriber
fun whileSubscribedNoticesABriefSubscriber() = briefSubscriberCounts(SharingStarted.WhileSubscribed(10))

// case: sharing/policies/cancelled-scope-starts-nothing
fun cancelledScopeStartsNothing() = inEachWay(Policy.Lazily, Policy.WhileSubscribed) {
    val job = Job()
    val hot = share(lastingUpstream(), scopeOf(job))
    cancelAndRun(job)
    logJobState("scope", job)
    cancelAndRun(subscribeTo(hot))
}

// case: sharing/policies/restart-waits-for-the-stop
fun restartWaitsForTheStop() = inBothForms(SharingStarted.WhileSubscribed()) {
    val job = Job()
    val mayEnd = Job()
    val upstream = flow<Int> {
        try {
            log("upstream")
            awaitCancellation()
        } finally {
            withContext(NonCancellable) { mayEnd.join() }
            log("cleanup")
        }
    }
    val hot = share(upstream, scopeOf(job))
    cancelAndRun(subscribeTo(hot))
    val second = subscribeTo(hot)
    log("subscribed")
    cancelAndRun(mayEnd)
    cancelAndRun(second)
    cancelAndRun(job)
}
