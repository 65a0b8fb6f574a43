// needs: core create context interception dispatchers
package kcts.cases.dispatch.context

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/context/dispatcher-replaces-the-one-before
fun contextDispatcherReplacesTheOneBefore() {
    val context = (queueDispatcher("first") as CoroutineContext) + queueDispatcher("second")
    log("interceptor", context[ContinuationInterceptor])
    logDispatches()
    startQuietly(context) { log("block") }
    runAll()
}

// case: dispatch/context/argument-is-the-coroutines
fun contextArgumentIsTheCoroutines() {
    val elementKey = CaseKey()
    var seenByQuestion: CaseElement? = null
    var seenByDispatch: CaseElement? = null
    val dispatcher = object : CoroutineDispatcher() {
        override fun isDispatchNeeded(context: CoroutineContext): Boolean {
            seenByQuestion = context[elementKey]
            return true
        }

        override fun dispatch(context: CoroutineContext, block: Runnable) {
            seenByDispatch = context[elementKey]
            block.run()
        }
    }
    startQuietly(element("element", elementKey) + dispatcher) { log("block") }
    log("is-dispatch-needed", seenByQuestion)
    log("dispatch", seenByDispatch)
}

// case: dispatch/context/yield-needs-more-than-an-interceptor
fun contextYieldNeedsMoreThanAnInterceptor() = startInPlace(interceptor({ it }, {}), yieldingBlock("a", 2))
