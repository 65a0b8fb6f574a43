// needs: core context dispatchers jobs builders
package kcts.cases.dispatch.refusing

import kcts.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: dispatch/refusing/exception-is-reported-as-it-is
fun exceptionIsReportedAsItIs() {
    val queue = queueDispatcher("queue")
    val end = completion(loggingHandler("reported") + refusingDispatcher())
    logResult("start") {
        suspend {
            withContext(queue) { log("there") }
            log("back")
        }.startCoroutineUninterceptedOrReturn(end)
    }
    runAllCatching()
}
