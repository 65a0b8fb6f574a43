// needs: core create context
package kcts.cases.start.context

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun inEveryWay(function: suspend () -> Any?) {
    step = {
        log("context", it.context)
        1
    }
    val completion = completion(element("a", CaseKey()))
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion) }
    function.createCoroutineUnintercepted(completion).resume(Unit)
    val created = function.createCoroutine(completion)
    log("created", created.context)
    created.resume(Unit)
    function.startCoroutine(completion)
}

// case: start/context/lambda-has-the-completions
fun lambda() = inEveryWay { plain() }

// case: start/context/reference-has-the-completions
fun reference() = inEveryWay(::plain)
