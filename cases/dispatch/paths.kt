// needs: core safe context cancellable dispatchers
package kcts.cases.dispatch.paths

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private class NotingDispatcher(private val elementKey: CaseKey, private val needed: Boolean) : CoroutineDispatcher() {
    var askedWith: CaseElement? = null
    private var givenWith: CaseElement? = null
    private var task: Runnable? = null

    override fun isDispatchNeeded(context: CoroutineContext): Boolean {
        askedWith = context[elementKey]
        return needed
    }

    override fun dispatch(context: CoroutineContext, block: Runnable) {
        givenWith = context[elementKey]
        task = block
    }

    fun report(path: String) {
        log(path, askedWith)
        task?.let {
            log("dispatch", givenWith)
            it.run()
        }
        askedWith = null
        givenWith = null
        task = null
    }
}

private fun takeEachPath(needed: Boolean) {
    val key = CaseKey()
    val dispatcher = NotingDispatcher(key, needed)
    val completion = completion(element("element", key) + dispatcher)
    fun suspended(block: suspend () -> Any?): Continuation<Any?> {
        block.startCoroutineUninterceptedOrReturn(completion)
        dispatcher.askedWith = null
        return unpark()
    }
    suspended(waitingBlock()).resumeWithException(failure("error"))
    dispatcher.report("plain-failure")
    suspended { stall() }.resume(1)
    dispatcher.report("resume")
    (suspended { stall() } as CancellableContinuation<*>).cancel(failure("cause"))
    dispatcher.report("cancel")
    yieldingBlock("a", 1).startCoroutineUninterceptedOrReturn(completion)
    dispatcher.report("yield")
}

// case: dispatch/paths/dispatch-is-needed
fun pathsDispatchIsNeeded() = takeEachPath(needed = true)

// case: dispatch/paths/no-dispatch-is-needed
fun pathsNoDispatchIsNeeded() = takeEachPath(needed = false)
