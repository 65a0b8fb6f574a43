// needs: core context threads dispatchers delay jobs timers
package kcts.cases.delay.timers

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class HandOverDispatcher : CoroutineDispatcher() {
    lateinit var task: Runnable

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        task = block
        signal("done")
    }
}

private fun delayOnSuppliedDispatcher(cancel: Boolean) {
    val job = Job()
    val dispatcher = HandOverDispatcher()
    startShortDelay(job + dispatcher)
    awaitSignal("done")
    if (cancel) stopJob(job)
    dispatcher.task.run()
    job.complete()
}

// case: delay/timers/without-dispatcher-continues-on-runtime-thread
fun timersWithoutDispatcherContinuesOnRuntimeThread() {
    startShortDelay(EmptyCoroutineContext)
    awaitSignal("done")
}

// case: delay/timers/unconfined-continues-on-runtime-thread
fun timersUnconfinedContinuesOnRuntimeThread() {
    startShortDelay(Dispatchers.Unconfined)
    awaitSignal("done")
}

// case: delay/timers/continues-on-supplied-dispatcher
fun timersContinuesOnSuppliedDispatcher() = delayOnSuppliedDispatcher(cancel = false)

// case: delay/timers/cancelled-while-its-task-waits
fun timersCancelledWhileItsTaskWaits() = delayOnSuppliedDispatcher(cancel = true)

// case: delay/timers/short-overtakes-long-which-is-cancelled
fun timersShortOvertakesLongWhichIsCancelled() {
    val job = Job()
    val dispatcher = HandOverDispatcher()
    startDelaying(job) { delay(HOUR) }
    holdThread(2)
    startShortDelay(dispatcher)
    awaitSignal("done")
    dispatcher.task.run()
    stopJob(job)
}
