// needs: core threads delay timers
package kcts.cases.delay.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

const val SHORT = 3L

/**
 * A timer on another thread may fire before its caller has suspended, and delay then returns
 * directly, so this tries again until it does suspend. Returns false if it threw at once.
 */
fun startShortDelay(context: CoroutineContext): Boolean {
    var began = 0L
    val completion = Continuation<Unit>(context) {
        val waited = nanosNow() - began >= SHORT * MILLISECOND
        awaitSignal("started")
        logResult("completion", it)
        log("waited", waited)
        signal("done")
    }
    var started: Result<Any?>
    var tries = 0
    do {
        began = nanosNow()
        started = runCatching { suspend { delay(SHORT) }.startCoroutineUninterceptedOrReturn(completion) }
    } while (started.getOrNull() === Unit && ++tries < 200)
    logResult("start") { started.getOrThrow() }
    signal("started")
    return started.getOrNull() === COROUTINE_SUSPENDED
}
