// needs: core dispatchers jobs builders mutex semaphore
package kcts.cases.sync.reentry

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

/** A waiter that is cancelled unlocks for the holder. */
private fun onAMutex(isCancelled: Boolean) {
    val mutex = Mutex(true)
    val owner = mutex
    val first = CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.UNDISPATCHED) {
        logEnding("wait") { mutex.lock(owner) }
        log("holds", mutex.holdsLock(owner))
        logResult("try") { mutex.tryLock() }
        mutex.unlock()
    }
    calls("second", Dispatchers.Unconfined) {
        mutex.lock()
        mutex.unlock()
    }
    gatherEvents()
    if (isCancelled) first.cancel() else mutex.unlock()
    logGathered()
    log("locked", mutex.isLocked)
}

private fun onASemaphore(isCancelled: Boolean) {
    val semaphore = Semaphore(2, 2)
    val first = CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.UNDISPATCHED) {
        logEnding("wait") { semaphore.acquire() }
        log("available", semaphore.availablePermits)
        log("try", semaphore.tryAcquire())
        semaphore.release()
    }
    calls("second", Dispatchers.Unconfined) {
        semaphore.acquire()
        semaphore.release()
    }
    gatherEvents()
    if (isCancelled) first.cancel() else semaphore.release()
    logGathered()
    log("left", semaphore.availablePermits)
}

// case: sync/reentry/locker-inside-an-unlock
fun lockerInsideAnUnlock() = onAMutex(isCancelled = false)

// case: sync/reentry/locker-inside-its-cancel
fun lockerInsideItsCancel() = onAMutex(isCancelled = true)

// case: sync/reentry/acquirer-inside-a-release
fun acquirerInsideARelease() = onASemaphore(isCancelled = false)

// case: sync/reentry/acquirer-inside-its-cancel
fun acquirerInsideItsCancel() = onASemaphore(isCancelled = true)
