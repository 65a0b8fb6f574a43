// needs: core cancellable dispatchers delay
// The clock that a case advances. harness/include/case/queue.h says what it logs.
package kcts

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CancellableContinuation
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Delay
import kotlinx.coroutines.DisposableHandle
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.InternalCoroutinesApi
import kotlinx.coroutines.Runnable

class CaseTimer(val due: Long, val fire: () -> Unit)

class CaseClock {
    var now = 0L
    var isSilent = false
    val pending = ArrayList<CaseTimer>()

    fun fromNow(milliseconds: Long): Long =
        if (milliseconds > Long.MAX_VALUE - now) Long.MAX_VALUE else now + milliseconds

    /** Returns the function that removes the timer. */
    fun add(milliseconds: Long, setKind: String, removeKind: String, fire: () -> Unit): () -> Unit {
        if (!isSilent) log(setKind, milliseconds)
        val timer = CaseTimer(fromNow(milliseconds), fire)
        pending.add(timer)
        return { if (pending.remove(timer) && !isSilent) log(removeKind, milliseconds) }
    }
}

fun caseClock(): CaseClock {
    if (caseState.clock == null) caseState.clock = CaseClock()
    return caseState.clock as CaseClock
}

@OptIn(InternalCoroutinesApi::class, ExperimentalCoroutinesApi::class)
class ClockDispatcher(name: String) : QueueDispatcher(name), Delay {
    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val remove = caseClock().add(timeMillis, "schedule", "unschedule") {
            with(continuation) { resumeUndispatched(Unit) }
        }
        continuation.invokeOnCancellation { remove() }
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        val remove = caseClock().add(timeMillis, "set-timeout", "clear-timeout") { block.run() }
        return DisposableHandle { remove() }
    }
}

fun clockDispatcher(name: String): CoroutineDispatcher = named(name, ClockDispatcher(name))

/** Moves the clock on and fires the timers that fall due. Runs nothing from the queue. */
fun advance(milliseconds: Long) {
    val clock = caseClock()
    val limit = clock.fromNow(milliseconds)
    while (true) {
        val timer = clock.pending.filter { it.due <= limit }.minByOrNull { it.due } ?: break
        clock.pending.remove(timer)
        clock.now = maxOf(clock.now, timer.due)
        timer.fire()
    }
    clock.now = limit
}

/** Takes the earliest timer, a timeout, off the clock. Returns its task, for any thread to run. */
fun takeTimeout(): () -> Unit {
    val pending = caseClock().pending
    return pending.minByOrNull { it.due }!!.also { pending.remove(it) }.fire
}
