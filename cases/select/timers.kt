// needs: core context threads dispatchers jobs builders blocking timers select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.select.timers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.selects.*

// case: select/timers/waits-without-a-clock
fun waitsWithoutAClock() {
    val caller = Job()
    val began = nanosNow()
    CoroutineScope(caller + Dispatchers.Unconfined).launch {
        select<Unit> {
            onTimeout(Long.MAX_VALUE) { log("never") }
            onTimeout(5) {}
        }
    }
    caller.complete()
    runBlocking { caller.join() }
    logWaited(began, 5)
}
