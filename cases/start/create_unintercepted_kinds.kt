// needs: core create
package kcts.cases.start.createuninterceptedkinds

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumeCreated(coroutine: Continuation<Unit>) {
    log("created")
    logOutcome("resume") { coroutine.resume(Unit) }
}

private fun plainForm(function: suspend () -> Any?) =
    withEveryEnding { resumeCreated(function.createCoroutineUnintercepted(completion())) }

private fun receiverForm(function: suspend String.() -> Any?) =
    withEveryEnding { resumeCreated(function.createCoroutineUnintercepted("r", completion())) }

// case: start/create-unintercepted/lambda/plain
fun lambdaPlain() = plainForm { plain() }

// case: start/create-unintercepted/lambda/with-receiver
fun lambdaReceiver() = receiverForm { withReceiver() }

// case: start/create-unintercepted/reference/plain
fun referencePlain() = plainForm(::plain)

// case: start/create-unintercepted/reference/with-receiver
fun referenceReceiver() = receiverForm(String::withReceiver)

// case: start/create-unintercepted/hand-written/plain
fun handWrittenPlain() = plainForm(HandWrittenPlain())

// case: start/create-unintercepted/hand-written/with-receiver
fun handWrittenReceiver() = receiverForm(HandWrittenReceiver())
