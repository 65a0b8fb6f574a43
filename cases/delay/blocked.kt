// needs: core context threads dispatchers delay builders executors blocking timers
package kcts.cases.delay.blocked

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: delay/timers/go-on-inside-run-blocking-on-their-thread
fun timersGoOnInsideRunBlockingOnTheirThread() {
    lateinit var task: Runnable
    val blocking = object : CoroutineDispatcher() {
        override fun dispatch(context: CoroutineContext, block: Runnable) {
            runBlocking(Dispatchers.Default) { launch(start = CoroutineStart.UNDISPATCHED) { delay(SHORT) } }
            task = block
            signal("done")
        }
    }
    startShortDelay(blocking)
    awaitSignal("done")
    task.run()
}
