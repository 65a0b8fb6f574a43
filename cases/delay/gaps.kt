// needs: core context delay jobs builders blocking timers
package kcts.cases.delay.gaps

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val LONG_ONES = 100
private const val SHORT_ONES = 50
private const val AN_HOUR = 3_600_000L

// case: delay/gaps/short-ones-end-after-long-ones-leave
fun shortOnesEndAfterLongOnesLeave() {
    var ended = 0
    runBlocking {
        val lasting = Job(coroutineContext.job)
        fun setTimer(context: CoroutineContext, milliseconds: Long) = launch(context, CoroutineStart.UNDISPATCHED) {
            delay(milliseconds)
            if (++ended == SHORT_ONES) lasting.cancel()
        }

        val jobs = List(LONG_ONES) { setTimer(lasting, AN_HOUR) }
        repeat(SHORT_ONES) { setTimer(EmptyCoroutineContext, 3) }
        for (i in LONG_ONES - 1 downTo 1 step 2) jobs[i].cancel()
        repeat(LONG_ONES) { setTimer(lasting, AN_HOUR) }
    }
    log("ended", ended)
}
