// needs: core exceptions context
package kcts.cases.frame.messages

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

@RestrictsSuspension
private class Scope

// case: frame/restricted/message-of-the-refusal
fun refusal() {
    val block: suspend Scope.() -> Unit = {}
    val completion = completion(element("a", CaseKey()))
    val started = runCatching { block.startCoroutineUninterceptedOrReturn(Scope(), completion) }
    logResult("start", started)
    started.onFailure { logMessage("message", it) }
}
