// needs: core context cancellable dispatchers delay jobs builders
package kcts

import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext

/** As scopeOf, on the case's clock, which from then on logs nothing of its timers. */
fun timedScopeOf(job: CoroutineContext = EmptyCoroutineContext): CoroutineContext {
    caseClock().isSilent = true
    return job + loggingHandler("reported") + clockDispatcher("clock")
}

/** Runs the queue and the clock in step up to this time, and then logs `time`. */
fun passUntil(milliseconds: Long) {
    runAll()
    while (caseClock().now < milliseconds) {
        advance(1)
        runAll()
    }
    log("time", milliseconds)
}
