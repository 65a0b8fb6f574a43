// needs: core context threads delay jobs builders executors blocking timers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.delay.crowd

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val TIMERS = 150

private fun shortOnesEnd(context: CoroutineContext) {
    var ended = 0
    var early = 0
    runBlocking(context) {
        val lasting = Job(coroutineContext.job)
        val jobs = (TIMERS - 1 downTo 0).associateWith { i ->
            launch(if (i % 3 == 2) lasting else EmptyCoroutineContext, CoroutineStart.UNDISPATCHED) {
                val time = if (i % 3 == 0) 1L + i * 7 % 5 else 3_600_000L + i * 37 % 101
                val began = nanosNow()
                delay(time)
                if (nanosNow() - began < time * MILLISECOND) early++
                if (++ended == TIMERS / 3) lasting.cancel()
            }
        }
        for (i in 1 until TIMERS step 3) jobs.getValue(i).cancel()
    }
    log("ended", ended)
    log("early", early)
}

// case: delay/crowd/short-ones-end-on-the-loop
fun shortOnesEndOnTheLoop() = shortOnesEnd(EmptyCoroutineContext)

// case: delay/crowd/short-ones-end-on-a-single-thread
fun shortOnesEndOnASingleThread() {
    val thread = newSingleThreadContext("single")
    shortOnesEnd(thread)
    thread.close()
}
