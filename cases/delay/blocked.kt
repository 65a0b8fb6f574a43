// needs: core context threads dispatchers delay jobs builders executors blocking timers
package kcts.cases.delay.blocked

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: delay/timers/go-on-inside-run-blocking-on-their-thread
fun timersGoOnInsideRunBlockingOnTheirThread() {
    lateinit var task: Runnable
    val job = Job()
    val blocking = object : CoroutineDispatcher() {
        override fun dispatch(context: CoroutineContext, block: Runnable) {
            runCatching {
                runBlocking(job + Dispatchers.Default) { launch(start = CoroutineStart.UNDISPATCHED) { delay(SHORT) } }
            }
            job.complete()
            task = block
            signal("done")
        }
    }
    startShortDelay(blocking)
    // A runtime may well be stuck here, so this gives up in the end.
    val since = nanosNow()
    while (job.isActive && nanosNow() - since < 5000 * MILLISECOND) holdThread(1)
    if (job.isActive) {
        log("stuck")
        stopJob(job)
    }
    awaitSignal("done")
    task.run()
}
