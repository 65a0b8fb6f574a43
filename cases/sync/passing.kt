// needs: core context dispatchers jobs builders mutex semaphore
package kcts.cases.sync.passing

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

/** Each of three waiters is cancelled before it has run: the first by main, and the others by the one before. */
private fun passAlong(wait: suspend () -> Unit, last: suspend () -> Unit, release: () -> Unit) {
    val jobs = List(4) { Job() }
    for (index in 0 until 3) calls("early", scopeOf(jobs[index])) {
        try {
            wait()
        } finally {
            jobs[index + 1].cancel()
        }
    }
    calls("last") { last() }
    release()
    gatherEvents()
    jobs[0].cancel()
    runAll()
    logGathered()
}

// case: sync/passing/lock-outlasts-each-cancelled-winner
fun lockOutlastsEachCancelledWinner() {
    val mutex = Mutex(true)
    val owner = mutex
    passAlong({ mutex.lock() }, { mutex.lock(owner) }, { mutex.unlock() })
    log("holds", mutex.holdsLock(owner))
    mutex.unlock(owner)
    log("locked", mutex.isLocked)
}

// case: sync/passing/permit-outlasts-each-cancelled-winner
fun permitOutlastsEachCancelledWinner() {
    val semaphore = Semaphore(2, 2)
    passAlong({ semaphore.acquire() }, { semaphore.acquire() }, { semaphore.release() })
    log("available", semaphore.availablePermits)
    semaphore.release()
    log("available", semaphore.availablePermits)
}
