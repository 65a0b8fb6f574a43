// needs: core context threads dispatchers jobs builders mutex semaphore
package kcts.cases.race.permits

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.sync.*

private class Held(val take: suspend () -> Unit, val give: () -> Unit)

private fun heldMutex() = Mutex(true).let { mutex -> Held({ mutex.lock() }, { mutex.unlock() }) }

private fun heldSemaphore() =
    Semaphore(1, 1).let { semaphore -> Held({ semaphore.acquire() }, { semaphore.release() }) }

private fun onlyOneMoreGetsIt(held: Held) {
    val later = Job()
    calls("first", scopeOf(later)) { held.take() }
    runAll()
    calls("second", scopeOf(later)) { held.take() }
    runAll()
    later.cancel()
    runAll()
}

private fun Race.againstTheOnlyWaiter(held: Held) {
    val waiter = calls("waiter") { held.take() }
    startRival { waiter.cancel() }
    held.give()
    joinRival()
    runAll()
    onlyOneMoreGetsIt(held)
}

/** The caller may get the lock or not, so it logs nothing. */
private fun Race.againstACancelledCaller(held: Held) {
    val scope = CaseScope(scopeOf(Job().apply { cancel() }))
    startRival { held.give() }
    scope.launch(start = CoroutineStart.UNDISPATCHED) {
        held.take()
        held.give()
    }
    joinRival()
    runAll()
    onlyOneMoreGetsIt(held)
}

// case: race/permits/unlock-against-the-only-waiter
fun unlockAgainstTheOnlyWaiter() = race { againstTheOnlyWaiter(heldMutex()) }

// case: race/permits/release-against-the-only-waiter
fun releaseAgainstTheOnlyWaiter() = race { againstTheOnlyWaiter(heldSemaphore()) }

// case: race/permits/unlock-against-a-cancelled-caller
fun unlockAgainstACancelledCaller() = race { againstACancelledCaller(heldMutex()) }

// case: race/permits/release-against-a-cancelled-caller
fun releaseAgainstACancelledCaller() = race { againstACancelledCaller(heldSemaphore()) }
