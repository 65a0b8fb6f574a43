// needs: core context probes
package kcts.cases.probe.context

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun logsContext(): Any? {
    log("block")
    return suspendCoroutineUninterceptedOrReturn { log("context", it.context); 1 }
}

// case: probe/replacement/supplies-the-context
fun replacedContext() = watching(completion(element("a", CaseKey()))) {
    logResult("start") { ::logsContext.startCoroutineUninterceptedOrReturn(original()) }
}
