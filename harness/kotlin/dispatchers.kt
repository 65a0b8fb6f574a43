// needs: core dispatchers
// Dispatchers that the case drives, with one queue of tasks.
package kcts

import kotlin.coroutines.CoroutineContext
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Runnable

open class QueueDispatcher(private val name: String) : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) {
        if (locked { caseState.logsDispatches }) logName("dispatch", name)
        locked { caseState.tasks.add { block.run() } }
    }
}

fun queueDispatcher(name: String): CoroutineDispatcher = named(name, QueueDispatcher(name))

class HesitantDispatcher(private var refusals: Int) : QueueDispatcher("queue") {
    override fun dispatch(context: CoroutineContext, block: Runnable) {
        refusals -= 1
        if (refusals >= 0) throw failure("refused")
        super.dispatch(context, block)
    }
}

/** Throws `refused` for its first few tasks, and puts the others in the case's queue. */
fun hesitantDispatcher(refusals: Int): CoroutineDispatcher = HesitantDispatcher(refusals)

fun refusingDispatcher(): CoroutineDispatcher = HesitantDispatcher(Int.MAX_VALUE)

/** From now on, each task that enters the queue logs `dispatch` and its dispatcher's name. */
fun logDispatches() = locked { caseState.logsDispatches = true }

/** Runs the oldest task. Returns false if there is none. */
fun runNext(): Boolean {
    val task = locked { caseState.tasks.removeFirstOrNull() } ?: return false
    task()
    return true
}

fun runAll() {
    while (runNext()) continue
}

/** The same, where a legal runtime may let a task throw. */
fun runAllCatching() {
    try {
        runAll()
    } catch (e: Throwable) {
        log("task-threw", e)
        runAllCatching()
    }
}
