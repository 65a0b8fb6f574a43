// needs: core context dispatchers jobs builders
package kcts.cases.dispatch.refusing

import kcts.*
import kotlinx.coroutines.*

// case: dispatch/refusing/exception-is-reported-as-it-is
fun exceptionIsReportedAsItIs() {
    val queue = queueDispatcher("queue")
    CaseScope(loggingHandler("reported") + refusingDispatcher()).launch(start = CoroutineStart.UNDISPATCHED) {
        withContext(queue) { log("there") }
        log("back")
    }
    runAll()
}
