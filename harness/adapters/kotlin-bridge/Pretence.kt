// Real Kotlin, with some features kept from the bridge. A case that then fails needs one of them.
@file:OptIn(InternalCoroutinesApi::class)

package kcts.bridge

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlin.random.Random
import kotlinx.coroutines.*

internal var without = emptyList<String>()
    private set

internal fun Arguments.context(index: Int): CoroutineContext =
    when (val given = list[index]) {
        is Map<*, *> -> {
            val inherited = (given["job"] as? CoroutineScope)?.coroutineContext ?: EmptyCoroutineContext
            given.values.fold(inherited) { sum, part -> sum + (part as CoroutineContext? ?: EmptyCoroutineContext) }
        }
        else -> given as CoroutineContext? ?: EmptyCoroutineContext
    }

/** The context for a new coroutine. */
internal fun Arguments.scope(index: Int): CoroutineContext = if ("dispatchers" in without) Loop + context(index) else context(index)

/** What the bridge is told of a context. */
internal fun shown(context: CoroutineContext): Any? = if ("contexts" in without) context[Job] else context

internal val hasOwnClock: Boolean
    get() = "delay-hooks" in without || "cancellable" in without

/** What an `emit` has thrown, while that is on its way out of the flow's block. */
private var leavingFlow: Throwable? = null

/** Where Rust drops a future: its coroutine is cancelled, or its flow is no longer collected. */
internal fun isDropped(entry: String, result: Result<Any?>, context: CoroutineContext): Boolean {
    if ("unwinding" !in without) return false
    val thrown = result.exceptionOrNull() ?: return false
    val isOfScope = entry.startsWith("builders.") || entry.startsWith("timeouts.")
    leavingFlow = thrown.takeIf { entry == "flows.emit" || (isOfScope && it === leavingFlow) }
    return leavingFlow != null || (thrown is CancellationException && !context.isActive)
}

/** Where JavaScript yields: at each await, whether or not the call has suspended. */
internal suspend fun giveWay() {
    if ("immediate-return" !in without) return
    suspendCoroutineUninterceptedOrReturn { frame ->
        Loop.dispatch(frame.context) { frame.resume(Unit) }
        COROUTINE_SUSPENDED
    }
}

/** An event loop. A task may wait some turns, as one does that passes through a chain of promises. */
private object Loop : CoroutineDispatcher(), Delay by OwnClock {
    var order = 0 // 0 is first in, first out; 1 reverses each turn; the others are seeds
    var random = Random(0)
    var ready = ArrayList<Runnable>()

    override fun dispatch(context: CoroutineContext, block: Runnable) = add(block, if (order > 1) random.nextInt(4) else 0)

    private fun add(task: Runnable, turns: Int) {
        ready += if (turns == 0) task else Runnable { add(task, turns - 1) }
    }

    fun runUntilIdle() {
        while (ready.isNotEmpty()) {
            val turn = ready.also { ready = ArrayList() }
            (if (order == 1) turn.asReversed() else turn).forEach(Runnable::run)
        }
    }
}

internal object OwnClock : Delay {
    private class Timer(var left: Long, val task: Runnable)

    private val timers = ArrayList<Timer>()

    fun clear() = timers.clear()

    fun advance(milliseconds: Long): Long? {
        timers.forEach { it.left -= milliseconds }
        timers.filter { it.left <= 0 }.forEach { if (timers.remove(it)) it.task.run() }
        return timers.minOfOrNull { it.left }
    }

    override fun invokeOnTimeout(timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle {
        val timer = Timer(timeMillis, block).also(timers::add)
        return DisposableHandle { timers.remove(timer) }
    }

    override fun scheduleResumeAfterDelay(timeMillis: Long, continuation: CancellableContinuation<Unit>) {
        val timer = invokeOnTimeout(timeMillis, { continuation.resume(Unit) }, continuation.context)
        continuation.invokeOnCancellation { timer.dispose() }
    }
}

private val waits = HashMap<Long, Continuation<Unit>>()

/** `features` are separated by commas. `order` is that of the event loop. */
internal fun pretend(features: String?, order: String?) {
    without = features?.split(',') ?: return
    Loop.order = order?.toInt() ?: 0
    calls["bridge.idle"] = { Loop.runUntilIdle() }
    calls["bridge.advance"] = { OwnClock.advance(it[0]) }
    awaits["bridge.wait"] = { a -> suspendCancellableCoroutine { waits[a[0]] = it } }
    calls["bridge.wake"] = { waits.remove(it[0])?.resume(Unit) }
}

internal fun resetPretence() {
    Loop.ready.clear()
    Loop.random = Random(Loop.order)
    OwnClock.clear()
    waits.clear()
}
