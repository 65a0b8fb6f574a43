// needs: core context delay jobs builders blocking timers
package kcts.cases.delay.order

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Deadline(val earliest: Long) {
    var latest = 0L
    var pending = true
}

private fun checkOrderOfTimers(cancelSome: Boolean) {
    val times = listOf(2, 16, 4, 18, 20, 6, 8, 22, 24, 26, 28, 14, 12, 10, 5)
    val deadlines = ArrayList<Deadline>()
    var fired = 0
    var outOfOrder = 0
    var early = 0
    runBlocking {
        val jobs = times.map { time ->
            val deadline = Deadline(nanosNow() + time * MILLISECOND)
            deadlines.add(deadline)
            val job = launch(start = CoroutineStart.UNDISPATCHED) {
                delay(time.toLong())
                fired++
                if (nanosNow() < deadline.earliest) early++
                deadline.pending = false
                outOfOrder += deadlines.count { it.pending && it.latest < deadline.earliest }
            }
            deadline.latest = nanosNow() + time * MILLISECOND
            job
        }
        if (cancelSome) {
            for (i in 3 until times.size step 3) {
                deadlines[i].pending = false
                stopJob(jobs[i])
            }
        }
    }
    log("fired", fired)
    log("out-of-order", outOfOrder)
    log("early", early)
}

// case: delay/order/by-deadline
fun orderByDeadline() = checkOrderOfTimers(cancelSome = false)

// case: delay/order/by-deadline-after-cancelling-some
fun orderByDeadlineAfterCancellingSome() = checkOrderOfTimers(cancelSome = true)

// case: delay/order/equal-delays-keep-their-order
fun orderEqualDelaysKeepTheirOrder() = runBlocking {
    for (name in listOf("a", "b", "c", "d", "e")) launchTimer(2, name)
}
