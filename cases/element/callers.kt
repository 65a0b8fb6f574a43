// needs: core create context interception threads dispatchers builders thread-elements
package kcts.cases.element.callers

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun leavesInEachWay(context: CoroutineContext) {
    val element = threadLocalElement("a", CaseKey())
    val queue = queueDispatcher("queue")
    suspend {
        withContext(element) { withContext(queue) { logThreadLocal("there") } }
        logThreadLocal("value")
        logEnding("inner") { withContext(element) { withContext(queue) { throw failure("error") } } }
        logThreadLocal("failure")
    }.startCoroutine(completion(context))
    runAll()
    logThreadLocal("after")
}

// case: element/callers/without-an-interceptor
fun withoutAnInterceptor() = leavesInEachWay(EmptyCoroutineContext)

// case: element/callers/with-a-plain-interceptor
fun withAPlainInterceptor() = leavesInEachWay(interceptor(intercept = { it }, release = {}))
