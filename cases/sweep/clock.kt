// needs: core cancellable dispatchers delay
@file:OptIn(InternalCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kcts.*
import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.*

/** A sweep's queue, with the case's clock. */
class SweepClock(tasks: ArrayDeque<Runnable> = ArrayDeque()) : SweepQueue(tasks), Delay {
    init {
        caseClock().isSilent = true
    }

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val timer = invokeOnTimeout(timeMillis, Runnable { with(continuation) { resumeUndispatched(Unit) } }, continuation.context)
        continuation.invokeOnCancellation { timer.dispose() }
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        val remove = caseClock().add(timeMillis, "", "") { block.run() }
        return DisposableHandle { remove() }
    }
}
