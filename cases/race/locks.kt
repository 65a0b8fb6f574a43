// needs: core context threads dispatchers jobs deferred builders lists job-helpers parallelism mutex semaphore
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.race.locks

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

// case: race/locks/unlock-against-cancel
fun unlockAgainstCancel() = race {
    val mutex = Mutex(true)
    val first = calls("a") { mutex.lock() }
    calls("b") { mutex.lock() }
    gatherEvents()
    startRival { first.cancel() }
    mutex.unlock()
    joinRival()
    runAll()
    mutex.unlock()
    log("locked", mutex.isLocked)
    logGathered()
}

// case: race/locks/release-against-cancel
fun releaseAgainstCancel() = race {
    val semaphore = Semaphore(1, 1)
    val waiter = calls("acquire") { semaphore.acquire() }
    gatherEvents()
    startRival { waiter.cancel() }
    semaphore.release()
    joinRival()
    runAll()
    log("available", semaphore.availablePermits)
    logGathered()
}

// case: race/locks/unlock-against-lock
fun unlockAgainstLock() = race {
    val mutex = Mutex(true)
    gatherEvents()
    startRival { mutex.unlock() }
    calls("lock") { mutex.lock() }
    joinRival()
    runAll()
    log("locked", mutex.isLocked)
    logGathered()
}

// case: race/locks/try-lock-against-try-lock
fun tryLockAgainstTryLock() = race {
    val mutex = Mutex()
    gatherEvents()
    startRival { logEnding("a") { mutex.tryLock() } }
    logEnding("b") { mutex.tryLock() }
    joinRival()
    logGathered()
}

// case: race/locks/dispatch-against-the-last-task
fun dispatchAgainstTheLastTask() = race {
    val view = queueDispatcher("queue").limitedParallelism(1)
    CaseScope(view).launch { log("first") }
    gatherEvents()
    startRival { runAll() }
    CaseScope(view).launch { log("second") }
    joinRival()
    runAll()
    logGathered()
}

// case: race/locks/value-against-value-in-await-all
fun valueAgainstValueInAwaitAll() = race {
    val first = CompletableDeferred<Int>()
    val second = CompletableDeferred<Int>()
    calls("all") { logList("got", awaitAll(first, second)) }
    startRival { first.complete(1) }
    second.complete(2)
    joinRival()
    runAll()
}

// case: race/locks/value-against-await-all
fun valueAgainstAwaitAll() = race {
    val first = CompletableDeferred<Int>()
    val second = CompletableDeferred<Int>()
    second.complete(2)
    startRival { first.complete(1) }
    calls("all") { logList("got", awaitAll(first, second)) }
    joinRival()
    runAll()
}
