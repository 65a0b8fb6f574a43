// needs: core create
package kcts.cases.start.firstresume

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun twoInstances(function: suspend String.() -> Any?) {
    step = { 1 }
    val first = function.createCoroutineUnintercepted("a", completion())
    val second = function.createCoroutineUnintercepted("b", completion())
    second.resume(Unit)
    first.resume(Unit)
}

// case: start/create-unintercepted/lambda/each-call-is-a-new-coroutine
fun twoOfLambda() = twoInstances { withReceiver() }

// case: start/create-unintercepted/reference/each-call-is-a-new-coroutine
fun twoOfReference() = twoInstances(String::withReceiver)

private fun failStart(coroutine: Continuation<Unit>) {
    step = { 1 }
    logOutcome("resume") { coroutine.resumeWithException(failure("boom")) }
}

// case: start/create-unintercepted/lambda/failed-start-skips-the-body
fun lambdaFails() = failStart(suspend { plain() }.createCoroutineUnintercepted(completion()))

// case: start/create-unintercepted/reference/failed-start-skips-the-body
fun referenceFails() = failStart(::plain.createCoroutineUnintercepted(completion()))

// case: start/create/failed-start-counts-as-the-resume
fun safeFails() {
    val coroutine = suspend { plain() }.createCoroutine(completion())
    failStart(coroutine)
    logOutcome("resume") { coroutine.resume(Unit) }
}
