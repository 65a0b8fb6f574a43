// needs: core context cancellable dispatchers jobs builders job-helpers semaphore
package kcts.cases.sync.semaphore

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

// case: sync/semaphore/counts-its-permits
fun countsItsPermits() {
    val semaphore = Semaphore(3, 1)
    log("available", semaphore.availablePermits)
    calls("acquire") { semaphore.acquire() }
    repeat(2) { log("try", semaphore.tryAcquire()) }
    log("available", semaphore.availablePermits)
    repeat(3) { semaphore.release() }
    log("available", semaphore.availablePermits)
}

// case: sync/semaphore/is-handed-on-in-order
fun isHandedOnInOrder() {
    val semaphore = Semaphore(2, 2)
    calls("a") { semaphore.acquire() }
    calls("b") { semaphore.acquire() }
    log("available", semaphore.availablePermits)
    repeat(2) {
        semaphore.release()
        log("late", semaphore.tryAcquire())
        runAll()
    }
}

// case: sync/semaphore/cancelled-waiter-takes-nothing
fun cancelledWaiterTakesNothing() {
    val semaphore = Semaphore(1, 1)
    val waiter = calls("acquire") { semaphore.acquire() }
    waiter.cancel()
    runAll()
    log("available", semaphore.availablePermits)
    semaphore.release()
    log("available", semaphore.availablePermits)
}

// case: sync/semaphore/cancelled-winner-gives-it-back
fun cancelledWinnerGivesItBack() {
    val semaphore = Semaphore(2, 2)
    val waiter = calls("acquire") { semaphore.acquire() }
    semaphore.release()
    waiter.cancel()
    runAll()
    log("available", semaphore.availablePermits)
}

// case: sync/semaphore/extra-release-is-refused
fun extraReleaseIsRefused() {
    val semaphore = Semaphore(1)
    logOutcome("release") { semaphore.release() }
    repeat(2) { log("try", semaphore.tryAcquire()) }
}

// case: sync/semaphore/needs-a-permit
fun needsAPermit() {
    logOutcome("none") { Semaphore(0) }
    logOutcome("negative") { Semaphore(1, -1) }
    logOutcome("too-many") { Semaphore(1, 2) }
}

// case: sync/semaphore/with-permit-on-each-path
fun withPermitOnEachPath() {
    val semaphore = Semaphore(1)
    calls("returns") {
        semaphore.withPermit {
            stall()
            7
        }
    }
    calls("throws") {
        semaphore.withPermit {
            stall()
            throw failure("error")
        }
    }
    val holder = calls("holder") { semaphore.withPermit { awaitCancellation() } }
    proceed()
    proceed()
    holder.cancel()
    runAll()
    log("available", semaphore.availablePermits)
}

// case: sync/semaphore/counts-to-the-greatest-int
fun countsToTheGreatestInt() {
    val free = Semaphore(Int.MAX_VALUE)
    log("try", free.tryAcquire())
    log("available", free.availablePermits)
    free.release()
    logOutcome("release") { free.release() }
    val taken = Semaphore(Int.MAX_VALUE, Int.MAX_VALUE)
    log("try", taken.tryAcquire())
    taken.release()
    log("available", taken.availablePermits)
}
