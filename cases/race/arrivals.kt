// needs: core context interception threads jobs builders timers channels mutex semaphore
package kcts.cases.race.arrivals

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.sync.*

/** For a runtime that keeps the other thread out meanwhile. */
private const val PATIENCE_IN_MILLISECONDS = 100

/** A cancelled caller may end either way, so only its job's state is logged. */
private fun overlap(isCancelled: Boolean, makeWay: () -> Unit, call: suspend () -> Unit) {
    val rival = Shared<CaseThread?>(null)
    val hasRival = Shared(false)
    val hasMadeWay = Shared(false)
    fun letTheRivalIn() {
        if (hasRival.value) return
        hasRival.value = true
        rival.value = spawn("thread") {
            makeWay()
            hasMadeWay.value = true
        }
        repeat(PATIENCE_IN_MILLISECONDS) { if (!hasMadeWay.value) holdThread(1) }
    }

    val parent = Job()
    if (isCancelled) parent.cancel()
    val holder = interceptor(intercept = { it.also { letTheRivalIn() } }, release = {})
    val caller = CoroutineScope(parent + holder).launch(start = CoroutineStart.UNDISPATCHED) { call() }
    letTheRivalIn()
    rival.value!!.join()
    logJobState("caller", caller)
    parent.complete()
}

// case: race/arrivals/unlock-before-the-wait
fun unlockBeforeTheWait() {
    for (isCancelled in listOf(false, true)) {
        val mutex = Mutex(true)
        overlap(isCancelled, { mutex.unlock() }) {
            mutex.lock()
            mutex.unlock()
        }
        log("locked", mutex.isLocked)
    }
}

// case: race/arrivals/release-before-the-wait
fun releaseBeforeTheWait() {
    for (isCancelled in listOf(false, true)) {
        val semaphore = Semaphore(2, 2)
        overlap(isCancelled, { semaphore.release() }) {
            semaphore.acquire()
            semaphore.release()
        }
        log("available", semaphore.availablePermits)
    }
}

private fun changeTheChannelBeforeTheWait(isSender: Boolean) {
    for (isCancelled in listOf(false, true)) {
        var accounted = 0
        fun account() = locked { accounted += 1 }
        val channel = Channel<Int>(1) { account() }
        if (isSender) {
            channel.trySend(1)
            overlap(isCancelled, { channel.tryReceive() }) { channel.send(2) }
        } else {
            overlap(isCancelled, { channel.trySend(1) }) {
                channel.receive()
                account()
            }
        }
        channel.cancel()
        log("accounted", accounted)
    }
}

// case: race/arrivals/element-before-the-wait
fun elementBeforeTheWait() = changeTheChannelBeforeTheWait(isSender = false)

// case: race/arrivals/room-before-the-wait
fun roomBeforeTheWait() = changeTheChannelBeforeTheWait(isSender = true)
