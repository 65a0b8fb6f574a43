// needs: core create
package kcts.cases.start.createkinds

import kcts.*
import kcts.cases.start.*
import kotlin.coroutines.*

private fun resumeCreated(coroutine: Continuation<Unit>) {
    log("created")
    logOutcome("resume") { coroutine.resume(Unit) }
}

private fun plainForm(function: suspend () -> Any?) =
    withEveryEnding { resumeCreated(function.createCoroutine(completion())) }

private fun receiverForm(function: suspend String.() -> Any?) =
    withEveryEnding { resumeCreated(function.createCoroutine("r", completion())) }

// case: start/create/lambda/with-receiver
fun lambdaReceiver() = receiverForm { withReceiver() }

// case: start/create/reference/plain
fun referencePlain() = plainForm(::plain)

// case: start/create/reference/with-receiver
fun referenceReceiver() = receiverForm(String::withReceiver)

// case: start/create/hand-written/plain
fun handWrittenPlain() = plainForm(HandWrittenPlain())

// case: start/create/hand-written/with-receiver
fun handWrittenReceiver() = receiverForm(HandWrittenReceiver())
