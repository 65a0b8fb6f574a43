// needs: core context cancellable dispatchers delay jobs builders lists job-helpers flows shared-flows state-flows sharing
package kcts.cases.sharing.stopping

import kcts.*
import kcts.cases.sharing.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private const val COMES = -1
private const val LEAVES = -2
private const val VISITS = -3
private const val NEVER = Long.MAX_VALUE
private const val OVER_32_BITS = (1L shl 32) + 1
private const val AGES = Int.MAX_VALUE

private fun script(stop: Long, expiration: Long, vararg steps: Int) = inBothForms(SharingStarted.WhileSubscribed(stop, expiration)) {
    val job = Job()
    var subscriber: Job? = null
    val upstream = flow<Int> {
        try {
            log("upstream")
            delay(5)
            emit(1)
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }
    val hot = share(upstream, timedScopeOf(job))
    for (step in steps) {
        when (step) {
            COMES -> subscriber = subscribeTo(hot)
            LEAVES -> cancelAndRun(subscriber!!)
            VISITS -> visit(hot)
            else -> {
                advance(step.toLong())
                runAll()
                logCache(hot)
            }
        }
    }
    cancelAndRun(job)
    logJobState("scope", job)
}

// case: sharing/stopping/expiry-follows-each-stop
fun expiryFollowsEachStop() = script(10, 20, COMES, 50, LEAVES, 9, 1, 19, 1, COMES, 1, 4, LEAVES, 10, 20)

// case: sharing/stopping/expiry-of-zero-waits-for-the-stop
fun expiryOfZeroWaitsForTheStop() = script(10, 0, COMES, 5, LEAVES, 9, 1)

// case: sharing/stopping/stop-of-zero-does-not-wait-for-the-expiry
fun stopOfZeroDoesNotWaitForTheExpiry() = script(0, 20, COMES, 5, LEAVES, 19, 1)

// case: sharing/stopping/both-at-once
fun bothAtOnce() = script(0, 0, COMES, 5, LEAVES, COMES, 1, 4, LEAVES)

// case: sharing/stopping/upstream-emits-until-the-stop
fun upstreamEmitsUntilTheStop() = script(10, 20, COMES, LEAVES, 4, 1)

// case: sharing/stopping/subscriber-calls-off-the-stop
fun subscriberCallsOffTheStop() = script(10, 20, COMES, 5, LEAVES, 9, COMES, 1, 50, LEAVES, 9, 1)

// case: sharing/stopping/brief-subscriber-puts-off-the-stop
fun briefSubscriberPutsOffTheStop() = script(10, 20, COMES, 5, LEAVES, 9, VISITS, 9, 1)

// case: sharing/stopping/subscriber-calls-off-the-expiry
fun subscriberCallsOffTheExpiry() = script(10, 20, COMES, 5, LEAVES, 10, 19, COMES, 1, 50, LEAVES, 10, 19, 1)

// case: sharing/stopping/largest-timeout-never-stops
fun largestTimeoutNeverStops() = script(NEVER, 1, COMES, 5, LEAVES, AGES, AGES)

// case: sharing/stopping/largest-expiration-keeps-the-cache
fun largestExpirationKeepsTheCache() = script(10, NEVER, COMES, 5, LEAVES, 10, AGES, AGES)

// case: sharing/stopping/timeout-over-32-bits
fun timeoutOver32Bits() = script(OVER_32_BITS, 0, COMES, 5, LEAVES, AGES)

// case: sharing/stopping/expiration-over-32-bits
fun expirationOver32Bits() = script(0, OVER_32_BITS, COMES, 5, LEAVES, AGES)
