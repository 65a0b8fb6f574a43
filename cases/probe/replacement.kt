// needs: core probes
package kcts.cases.probe.replacement

import kcts.*
import kcts.cases.probe.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun startReplaced(start: (Continuation<Any?>) -> Any?) {
    val completion = original()
    val replacement = Continuation<Any?>(EmptyCoroutineContext) {
        logResult("replacement", it)
        completion.resumeWith(it)
    }
    watching(replacement) { logResult("start") { start(completion) } }
}

// case: probe/replacement/completes-a-started-reference
fun plainReference() {
    startReplaced { ::parks.startCoroutineUninterceptedOrReturn(it) }
    unpark().resume(2)
}

private suspend fun String.parksWithReceiver(): Any? = parks()

// case: probe/replacement/completes-a-reference-with-receiver
fun referenceWithReceiver() {
    startReplaced { String::parksWithReceiver.startCoroutineUninterceptedOrReturn("r", it) }
    unpark().resume(2)
}

// case: probe/replacement/unused-if-nothing-suspends
fun neverSuspends() = startReplaced { ::returnsOne.startCoroutineUninterceptedOrReturn(it) }
