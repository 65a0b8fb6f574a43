// needs: core cancellable dispatchers delay jobs builders channels select
@file:OptIn(InternalCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*

/** Each of its timers is due when time next passes. */
private class SweepClock : SweepQueue(), Delay {
    val timers = ArrayDeque<Runnable>()

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val timer = invokeOnTimeout(timeMillis, Runnable { with(continuation) { resumeUndispatched(Unit) } }, continuation.context)
        continuation.invokeOnCancellation { timer.dispose() }
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        timers.addLast(block)
        return DisposableHandle { timers.remove(block) }
    }
}

// case: sweep/select/timeouts
fun selectTimeouts() {
    val clock = SweepClock()
    sweep(clock) {
        selectOperations()
        acts("pass-time") { generateSequence { clock.timers.removeFirstOrNull() }.forEach { it.run() } }
        tidy = { clock.timers.clear() }
    }
}
