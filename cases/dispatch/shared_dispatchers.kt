// needs: core dispatchers
package kcts.cases.dispatch.shared

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

fun yieldingBlock(name: String, times: Int): suspend () -> Unit = {
    for (i in 1..times) {
        log(name, i)
        yield()
    }
}

/** Its `dispatch` logs, and keeps the task. */
class KeepingDispatcher(private val needed: () -> Boolean) : CoroutineDispatcher() {
    lateinit var task: Runnable

    override fun isDispatchNeeded(context: CoroutineContext) = needed()

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        log("dispatch")
        task = block
    }
}
