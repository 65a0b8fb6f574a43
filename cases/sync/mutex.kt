// needs: core context cancellable dispatchers jobs builders equality job-helpers mutex
package kcts.cases.sync.mutex

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

// case: sync/mutex/is-not-reentrant
fun isNotReentrant() {
    val mutex = Mutex()
    log("locked", mutex.isLocked)
    calls("twice") {
        mutex.lock()
        log("once")
        mutex.lock()
    }
    runAll()
    log("locked", mutex.isLocked)
    mutex.unlock()
    runAll()
    mutex.unlock()
    log("locked", mutex.isLocked)
}

// case: sync/mutex/is-handed-on-in-order
fun isHandedOnInOrder() {
    val mutex = Mutex(true)
    calls("a") { mutex.lock() }
    calls("b") { mutex.lock() }
    calls("c") { mutex.lock() }
    repeat(3) {
        mutex.unlock()
        log("late", mutex.tryLock())
        runAll()
    }
}

// case: sync/mutex/cancelled-waiter-leaves
fun cancelledWaiterLeaves() {
    val mutex = Mutex(true)
    val first = calls("a") { mutex.lock() }
    calls("b") { mutex.lock() }
    first.cancel()
    runAll()
    log("locked", mutex.isLocked)
    mutex.unlock()
    runAll()
    mutex.unlock()
    log("try", mutex.tryLock())
}

// case: sync/mutex/cancelled-winner-passes-it-on
fun cancelledWinnerPassesItOn() {
    val mutex = Mutex(true)
    val first = calls("a") { mutex.lock("a") }
    calls("b") { mutex.lock() }
    mutex.unlock()
    first.cancel()
    runAll()
    mutex.unlock()
    log("locked", mutex.isLocked)
}

// case: sync/mutex/free-lock-ignores-the-job
fun freeLockIgnoresTheJob() {
    val mutex = Mutex()
    calls("second") {
        currentCoroutineContext().cancel()
        logEnding("first") { mutex.lock() }
        mutex.lock()
    }
    runAll()
    mutex.unlock()
    log("locked", mutex.isLocked)
}

// case: sync/mutex/owner-cannot-lock-again
fun ownerCannotLockAgain() {
    val mutex = Mutex()
    val owner = CaseKey()
    calls("again") {
        mutex.lock(owner)
        mutex.lock(owner)
    }
    runAll()
    log("holds", mutex.holdsLock(owner))
}

// case: sync/mutex/owner-cannot-try-again
fun ownerCannotTryAgain() {
    val mutex = Mutex()
    val owner = CaseKey()
    log("try", mutex.tryLock(owner))
    log("other", mutex.tryLock(liar()))
    logEnding("again") { mutex.tryLock(owner) }
}

// case: sync/mutex/only-the-owner-unlocks
fun onlyTheOwnerUnlocks() {
    val mutex = Mutex()
    val owner = liar()
    val other = liar()
    mutex.tryLock(owner)
    logOutcome("other") { mutex.unlock(other) }
    log("holds", mutex.holdsLock(other))
    logOutcome("nobody") { mutex.unlock() }
    log("holds", mutex.holdsLock(owner))
}

// case: sync/mutex/owner-moves-with-the-lock
fun ownerMovesWithTheLock() {
    val mutex = Mutex()
    val first = CaseKey()
    val second = CaseKey()
    mutex.tryLock(first)
    calls("lock") { mutex.lock(second) }
    log("second", mutex.holdsLock(second))
    mutex.unlock(first)
    runAll()
    log("first", mutex.holdsLock(first))
    log("second", mutex.holdsLock(second))
    logOutcome("unlock") { mutex.unlock(second) }
}

// case: sync/mutex/free-mutex-cannot-be-unlocked
fun freeMutexCannotBeUnlocked() {
    val mutex = Mutex()
    logOutcome("unlock") { mutex.unlock() }
    repeat(2) { log("try", mutex.tryLock()) }
}

// case: sync/mutex/with-lock-on-each-path
fun withLockOnEachPath() {
    val mutex = Mutex()
    val owner = CaseKey()
    calls("returns") {
        mutex.withLock(owner) {
            stall()
            7
        }
    }
    log("holds", mutex.holdsLock(owner))
    proceed()
    calls("throws") { mutex.withLock { throw failure("error") } }
    val holder = calls("holder") { mutex.withLock(owner) { awaitCancellation() } }
    val waiter = calls("waiter") { mutex.withLock { log("action") } }
    waiter.cancel()
    runAll()
    log("locked", mutex.isLocked)
    holder.cancel()
    runAll()
    log("locked", mutex.isLocked)
}

// case: sync/mutex/equal-owner-is-another
fun equalOwnerIsAnother() {
    val mutex = Mutex()
    val owner = liar()
    val other = liar()
    mutex.tryLock(owner)
    logEnding("try") { mutex.tryLock(other) }
    calls("lock") {
        mutex.lock(other)
        mutex.unlock(other)
    }
    calls("with-lock") { mutex.withLock(liar()) { 7 } }
    runAll()
    log("idle")
    mutex.unlock(owner)
    runAll()
}
