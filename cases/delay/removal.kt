// needs: core context threads delay timeouts jobs builders blocking timers
package kcts.cases.delay.removal

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun CoroutineScope.timers(count: Int, job: CoroutineContext, milliseconds: Long) =
    repeat(count) { launch(job, CoroutineStart.UNDISPATCHED) { delay(milliseconds) } }

private fun CoroutineScope.brief() = timers(1, EmptyCoroutineContext, 1)

// case: delay/removal/from-among-longer-ones
fun fromAmongLongerOnes() {
    val lasting = Job()
    val cancelled = Job()
    runBlocking(loggingHandler("reported")) {
        coroutineScope {
            brief()
            timers(1, lasting, HOUR)
            brief()
            timers(3, lasting, HOUR)
            brief()
            timers(1, cancelled, HOUR)
            timers(6, lasting, HOUR)
            brief()
            cancelled.cancel()
        }
        log("short-ones-ended")
        lasting.cancelAndJoin()
    }
}

// case: delay/removal/of-a-timeout-that-has-fired
fun ofATimeoutThatHasFired() {
    runBlocking(loggingHandler("reported")) { logEnding("call") { withTimeout(1) { delay(HOUR) } } }
}
