// needs: core context
package kcts.cases.frame.context

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private suspend fun inner(): Any? {
    log("inner", coroutineContext)
    return pause().also { log("inner", coroutineContext) }
}

// case: frame/context/outlasts-the-coroutine
fun afterTheEnd() {
    start(completion(element("a", CaseKey()))) { inner() }
    val frame = unpark()
    frame.resume(1)
    log("finished", frame.context)
}
